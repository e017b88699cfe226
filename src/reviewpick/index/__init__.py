"""Build, query and update an index, by joining the other parts."""
