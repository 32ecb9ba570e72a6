"""The game in plain Python: one rule for every board.

This shares no code with the search kernel, so that each is a test of the other and a referee
never has to trust an engine.
"""

from velha_protocol.rules.geometry import Cell, Line, lines, lines_through, pegs, symmetries
from velha_protocol.rules.mirrors import canonical_fen, mirrored_fens
from velha_protocol.rules.notation import Color, Move, format_moves, parse_moves, parse_typed_move
from velha_protocol.rules.position import IllegalMoveError, Position, after, rewound, successors
from velha_protocol.rules.settings import CLASSIC, CONNECT4, DEFAULT_GAME, MAX_SIZE, Game, as_game
from velha_protocol.rules.threats import winning_cells, winning_moves
