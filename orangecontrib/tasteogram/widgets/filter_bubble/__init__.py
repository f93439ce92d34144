"""The job and the views of Filter Bubble."""
