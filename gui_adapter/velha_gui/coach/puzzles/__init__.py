"""Puzzles: their files, choosing which to practise, and generating more."""
