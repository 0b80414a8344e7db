"""A pack with no hooks."""
