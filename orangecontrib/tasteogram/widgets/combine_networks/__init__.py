"""The job and the views of Combine Networks."""
