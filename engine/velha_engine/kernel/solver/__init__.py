"""Proofs: a search to the end of the game, and the rules that shorten it."""
