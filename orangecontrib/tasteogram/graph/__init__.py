"""The tasteogram as geometry: placing names and routing arrows."""
