"""The job and the views of Print Kit."""
