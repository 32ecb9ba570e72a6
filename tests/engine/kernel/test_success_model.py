"""The solver's online model, uncompiled."""

from velha_engine import kernel
from velha_engine.assets.registry import default_weights
from velha_engine.kernel.solver.guidance.success_model import FILL, MOVE, SURE_ODDS
from velha_engine.search.root_move import bead_cells
from velha_protocol import Game, Position

CORNERS = Position("n=4", "(1,1) (4,4) (1,4) (4,1)")
CENTRE = Position("n=4", "(2,2) (2,2) (3,3) (2,2) (2,2) (3,3)")


def test_it_learns_where_an_action_succeeds_and_forgets_when_cleared():
    root = kernel.new_root(Game(), default_weights(Game()), {}, [*kernel.builds(Game())][-1])
    model, action = root.solver.model, MOVE + 1

    def odds(position, action):
        root.load(*bead_cells(position))
        return model.odds(action)

    for _ in range(60):
        for position in (CORNERS, CENTRE):
            root.load(*bead_cells(position))
            model.learn(action, position is CORNERS)
    assert odds(CORNERS, action) > SURE_ODDS // 2
    assert odds(CENTRE, action) < -SURE_ODDS // 2
    assert odds(CORNERS, MOVE + 2) == odds(CORNERS, FILL + 1) == 0
    model.clear()
    assert odds(CORNERS, action) == 0
