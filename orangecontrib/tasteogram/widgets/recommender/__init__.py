"""The job and the views of Recommender."""
