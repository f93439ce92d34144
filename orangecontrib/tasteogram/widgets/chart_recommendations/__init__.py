"""The job and the views of Chart Recommendations."""
