"""The job and the views of Similar Items."""
