"""What teaches the game: the review of a game, and puzzles."""
