"""The views of Jaccard Distances."""
