"""Trying methods out: a fair test, the blind test, the feed, the filter bubble, and a training."""
