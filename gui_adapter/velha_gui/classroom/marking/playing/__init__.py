"""Playing a program in order to mark it: the games, and the opponents that steer them."""
