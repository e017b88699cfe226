"""The selection methods, as pure functions over one item's arrays."""
