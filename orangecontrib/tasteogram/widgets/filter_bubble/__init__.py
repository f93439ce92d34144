"""The job and the view of Filter Bubble."""
