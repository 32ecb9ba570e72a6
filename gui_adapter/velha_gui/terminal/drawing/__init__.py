"""Pictures of a position. Nothing here prints: each function returns text."""
