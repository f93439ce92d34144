"""What the widgets draw with."""
