"""What several widgets share, apart from views."""
