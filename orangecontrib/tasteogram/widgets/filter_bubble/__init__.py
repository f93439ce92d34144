"""The views of Filter Bubble."""
