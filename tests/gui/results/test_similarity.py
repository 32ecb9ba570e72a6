import random
from itertools import permutations

from velha_gui.results.summary import summarize
from velha_gui.results.tally import Tally
from velha_protocol import Position, Record


def alike(tastes):
    """Each entrant's move follows from its taste and the position."""
    tally = Tally()
    for players in permutations(tastes, 2):
        position = Position()
        while not position.is_over:
            taste = tastes[players[len(position.moves) % 2]]
            position.push(random.Random(f"{taste}{position.fen()}").choice(position.legal_moves()))
        tally.add(Record.from_position(position, *players))
    return summarize(tally).alike


def test_a_copy_is_flagged_and_nobody_else():
    (pair,) = alike({"a": 1, "b": 2, "c": 3, "copy": 2, "d": 4})
    assert (pair.entrants, pair.same_moves) == (("b", "copy"), pair.positions)


def test_agreeing_with_everybody_is_no_sign():
    assert alike(dict.fromkeys("abcde", 1)) == []
