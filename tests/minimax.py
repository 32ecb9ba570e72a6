"""The truth about small positions, found the slow and obvious way, and positions to ask about."""

import functools
import random

from velha_protocol import Color, Game, Position
from velha_protocol.rules.geometry import lines_through, pegs


class Minimax:
    """A value is 0 for a draw, or ±(1 + the cells left empty) for a win or a loss."""

    def __init__(self, game):
        self.game = game
        cells = [(*peg, level) for level in range(1, game.height + 1) for peg in pegs(game)]
        self._bit = {cell: 1 << index for index, cell in enumerate(cells)}
        self._lines = {
            self._bit[cell]: [sum(map(self._bit.get, line)) for line in lines_through(game, cell)]
            for cell in cells
        }
        self._pegs = {peg: [self._bit[c] for c in cells if c[:2] == peg] for peg in pegs(game)}
        self._value = functools.cache(self._value)
        self.subgame_outcome = functools.cache(self.subgame_outcome)

    def values(self, position, plies=None):
        """The value of each move, counting only what is decided within `plies`."""
        beads = position.beads.items()
        mine = sum(self._bit[cell] for cell, color in beads if color is position.turn)
        theirs = sum(self._bit[cell] for cell, color in beads if color is not position.turn)
        return dict(self._moves(mine, theirs, plies or self.game.cells - len(beads)))

    def value(self, mine, theirs):
        """Of the board with these beads, as bits in the kernel's order, for the side to move."""
        return self._value(mine, theirs, self.game.cells - (mine | theirs).bit_count())

    def subgame_outcome(self, mine, theirs, promised):
        """1, 0 or -1, where `promised` beads count for a line only if their owner moves last."""
        taken, real = mine | theirs, mine & ~promised
        free = (next((bit for bit in bits if not bit & taken), 0) for bits in self._pegs.values())
        outcomes = [
            any(line & (real | bit) == line for line in self._lines[bit])
            or -self.subgame_outcome(theirs, mine | bit, promised)
            for bit in filter(None, free)
        ]
        lines = (line for lines in self._lines.values() for line in lines)
        return max(outcomes) if outcomes else -any(line & theirs == line for line in lines)

    def _moves(self, mine, theirs, plies):
        taken = mine | theirs
        for peg, bits in self._pegs.items():
            if bit := next((bit for bit in bits if not bit & taken), 0):
                if any(line & (mine | bit) == line for line in self._lines[bit]):
                    yield peg, self.game.cells - taken.bit_count()
                else:
                    yield peg, -self._value(theirs, mine | bit, plies - 1)

    def _value(self, mine, theirs, plies):
        return max((v for _, v in self._moves(mine, theirs, plies)), default=0) if plies else 0

    def score(self, position, value):
        """A value in the protocol's words."""
        plies = self.game.cells - len(position.beads) + 1 - abs(value)
        return "draw" if value == 0 else f"mate {(plies + 1) // 2 if value > 0 else -plies // 2}"


def sign(number):
    return (number > 0) - (number < 0)


def random_game(rng, largest=5):
    width, length, height = (rng.randint(1, largest) for _ in range(3))
    return Game(width, length, height, rng.randint(1, max(width, length, height)))


def quiet_position(game, empty_cells, rng):
    """Random moves, the least threatening kind first, until so few cells are empty or one wins."""
    position = Position(game)
    while game.cells - len(position.beads) > empty_cells:
        moves = position.legal_moves()
        rng.shuffle(moves)
        calm = (m for m in moves if not leaves_win(position, m, Color))
        safe = (m for m in moves if not leaves_win(position, m, [position.turn.other]))
        move = next(calm, None) or next(safe, None)
        if move is None:
            break
        position.push(move)
    return position


def leaves_win(position, move, colors):
    position.push(move)
    wins = position.is_over or any(winning_moves(position, color) for color in colors)
    position.pop()
    return wins


def winning_moves(position, color: Color):
    moves = position.legal_moves()
    return [move for move in moves if position.line_at(position.landing(move), color)]


def endings(games, empty_cells, count, seed):
    """This many quiet positions with just this many empty cells, on each of these boards."""
    rng = random.Random(seed)
    for game in map(Game.parse, games):
        found = 0
        while found < count:
            position = quiet_position(game, empty_cells, rng)
            if game.cells - len(position.beads) <= empty_cells:
                found += 1
                yield position
