"""What a position is worth, without a search."""
