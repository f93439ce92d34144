"""Trying methods out: a fair test, the filter bubble, and the history of a training."""
