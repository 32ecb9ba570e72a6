"""What teaches the game: hints, analysis, the review of a game, and puzzles."""
