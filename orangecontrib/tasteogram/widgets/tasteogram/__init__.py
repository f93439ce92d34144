"""The job and the views of Tasteogram."""
