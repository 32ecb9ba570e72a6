"""A game with a person in it, for any front end. Nothing here reads input or prints.

`setup` turns the player's options into a `GameState`, and a `Session` plays it. Anything slow
is returned as a `Search`, which the front end can run on any thread.
"""
