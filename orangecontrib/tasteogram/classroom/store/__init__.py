"""A survey and the class lists on disk."""
