"""A game with a person in it, for any front end: nothing here reads, prints or knows a screen.

`setup` makes a `GameState` of the player's wishes, and a `Session` plays it. Whatever takes time
is a `Search`, which the front end runs where it likes.
"""
