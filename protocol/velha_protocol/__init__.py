"""The rules and the protocol of Velha."""

from velha_protocol._game import Game
from velha_protocol._notation import Color, Move
from velha_protocol._rules import IllegalMoveError, Position
from velha_protocol._values import Info, Limit, Score

__all__ = ["Color", "Game", "IllegalMoveError", "Info", "Limit", "Move", "Position", "Score"]
