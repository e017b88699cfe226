"""Pick the few reviews worth each reader's time."""
