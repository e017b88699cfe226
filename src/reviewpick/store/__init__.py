"""The index in SQL: the only code that knows the schema."""
