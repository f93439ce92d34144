"""The user's folders, safe saving, and what stays out of a workflow."""
