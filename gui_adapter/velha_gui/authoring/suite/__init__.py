"""Runs an engine on a file of positions, and measures its right answers, nodes and time."""
