"""How alike people, or items, are by their picks, and the search for the most alike."""
