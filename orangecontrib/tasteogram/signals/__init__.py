"""Orange's Table, DistMatrix and Network, to and from the core."""
