"""Reaching the tablets: the server, its addresses and its connections."""
