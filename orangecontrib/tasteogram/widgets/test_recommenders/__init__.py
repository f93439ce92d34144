"""The job and the views of Test Recommenders."""
