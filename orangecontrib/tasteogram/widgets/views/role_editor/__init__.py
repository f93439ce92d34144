"""Showing how a table was read, and correcting it: in Pumice File and Who Picked What."""
