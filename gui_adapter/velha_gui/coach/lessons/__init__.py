"""Learning the game: the rules of any board, and a course of lessons for Score Four."""
