"""The job behind Who Picked What."""
