"""The job and the views of Neighbors Network."""
