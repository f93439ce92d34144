"""The job and the views of Jaccard Distances."""
