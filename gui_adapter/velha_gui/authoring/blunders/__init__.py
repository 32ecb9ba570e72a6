"""The moves of an event that provably threw away a win or a draw."""
