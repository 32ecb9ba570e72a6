"""Puzzles: what one is, where they are kept with the player's progress, and how they are made."""
