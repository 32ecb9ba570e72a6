"""Step 1: play any legal move."""

from random import Random

from velha_protocol import Limit, Move, Position, serve

rng = Random(1)


def choose(position: Position, limit: Limit) -> Move:
    return rng.choice(position.legal_moves())


serve(choose, name="random")
