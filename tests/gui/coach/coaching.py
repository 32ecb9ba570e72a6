"""Games for the coach's tests, and second opinions on their moves."""

import random

from velha_gui.coach.review.review import Review
from velha_gui.game.state import GameState
from velha_gui.game.wording import Wording
from velha_gui.language import ENGLISH
from velha_protocol import Limit, Position
from velha_protocol.rules import after


def careless_game(engine, seed, game="n=4", nodes=300, slips=0.1):
    """A short search plays both sides, with a random move now and then."""
    position, chance = Position(game), random.Random(seed)
    while not position.is_over:
        best = engine.play(position, Limit(nodes=nodes)).move
        is_slip = len(position.moves) < 3 or chance.random() < slips
        position.push(chance.choice(position.legal_moves()) if is_slip else best)
    return position


def outcome(solver, position, move, nodes=None):
    """For the side that plays the move. It is None if the nodes are too few to tell."""
    if (later := after(position, move)).is_over:
        return "win" if later.winner else "draw"
    return (-solver.solve(later, Limit(nodes=nodes), exact=False).score).outcome


def reviewed(judge, end, opening=0):
    review = Review(GameState(end, opening=opening))
    list(review.fill(judge))
    return review


def english(position):
    return Wording.of(position, ENGLISH)
