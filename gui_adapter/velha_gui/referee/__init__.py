"""Matches and championships that no entrant can stop."""
