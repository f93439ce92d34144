"""The job and the views of Rating Neighbors."""
