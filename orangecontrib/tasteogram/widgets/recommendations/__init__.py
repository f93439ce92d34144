"""The job and the views of Recommendations."""
