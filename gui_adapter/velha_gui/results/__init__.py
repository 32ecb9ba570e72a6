"""Standings, ratings and match statistics, derived from game records alone. Internal."""
