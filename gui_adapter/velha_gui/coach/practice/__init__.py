"""Positions with a task: trying one, the player's progress, and the player's own mistakes."""
