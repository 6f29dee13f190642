"""A dictionary's tables, and the keys that names are found by."""
