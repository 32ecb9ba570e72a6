"""Records with chosen results, for tests of what is derived from them."""

import itertools

from velha_gui.results.tally import Tally
from velha_protocol import Game, Position, Record

GAME = Game.parse("n=4")
_OPENINGS = itertools.cycle(itertools.product(Position(GAME).legal_moves(), repeat=4))


def game(white, black, result="1-0", reason="resigned", **extra):
    """A game of four moves, unlike the others that this function makes."""
    return Record(GAME, white, black, next(_OPENINGS), result, reason, extra)


def wins(*pairings):
    """`wins("ab", "bc")`: a beats b, and b beats c."""
    return [game(winner, loser) for winner, loser in pairings]


def pair(number, as_white, as_black):
    """The two games of a against b from one opening."""
    return [game("a", "b", as_white, pair=number), game("b", "a", as_black, pair=number)]


def tally_of(records, names=(), sprt=None):
    tally = Tally(names, sprt)
    for record in records:
        tally.add(record)
    return tally
