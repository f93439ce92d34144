"""The views of Similar Items."""
