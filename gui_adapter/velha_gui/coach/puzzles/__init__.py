"""Puzzles: their files, the player's progress, solving one, and generating more."""
