"""The five strategies, against every game of tic-tac-toe that an opponent can choose."""

import pytest

from conversation import PATIENCE, engine_with, piped, without_info
from velha_protocol import Color, Engine, Limit, Move, Position

ROWS = [[Move(x, y) for x in (1, 2, 3)] for y in (1, 2, 3)]
DIAGONALS = [[ROWS[i][i] for i in range(3)], [ROWS[i][2 - i] for i in range(3)]]
LINES = [*ROWS, *zip(*ROWS, strict=True), *DIAGONALS]


def completing(position, color):
    """The free cells that give `color` three in a row."""
    own = {(x, y) for (x, y, _), bead in position.beads.items() if bead is color}
    return {
        move for move in position.legal_moves() if any(set(line) <= own | {move} for line in LINES)
    }


def preferred(position):
    free = set(position.legal_moves())
    return free & {(2, 2)} or free & {(1, 1), (3, 1), (1, 3), (3, 3)} or free


def tactical(position):
    turn = position.turn
    return completing(position, turn) or completing(position, turn.other) or preferred(position)


ALLOWED = {
    "first": lambda position: position.legal_moves()[:1],
    "random": Position.legal_moves,
    "prefer": preferred,
    "tactics": tactical,
    "search": lambda position: completing(position, position.turn) or position.legal_moves(),
}


def winners(engine, strategy, color, position):
    """Play every game, check each of the engine's moves, and return who ever wins."""
    if position.is_over:
        return {position.winner}
    moves = position.legal_moves()
    if position.turn is color:
        moves = [engine.play(position, Limit(depth=4), timeout=PATIENCE).move]
        assert moves[0] in ALLOWED[strategy](position), position
    found = set()
    for move in moves:
        position.push(move)
        found |= winners(engine, strategy, color, position)
        position.pop()
    return found


@pytest.mark.parametrize("strategy", ALLOWED)
def test_every_game_of_tic_tac_toe(strategy):
    with Engine.open(options={"Strategy": strategy, "Seed": 7}, timeout=PATIENCE) as engine:
        for color in Color:
            found = winners(engine, strategy, color, Position("classic"))
            assert color in found
            assert strategy != "search" or color.other not in found


def test_the_seed_alone_decides_random_choices():
    def game(seed):
        return f"setoption name Seed value {seed}\nnewgame\n" + "go\n" * 10

    lines = without_info(piped(game(1) + game(2) + game(1), engine_with(Strategy="random")))
    assert lines[:10] == lines[20:] != lines[10:20]
    assert len(set(lines[:10])) > 3
    assert without_info(piped(game(2), engine_with(Strategy="random"))) == lines[10:20]


def test_prefer_counts_the_lines_of_the_cell_where_the_bead_lands():
    script = "go\nposition moves (1,1) (4,1) (1,4) (4,4) (3,2)\ngo\ngo searchmoves (2,1)\n"
    answers = without_info(piped(script, engine_with(Strategy="prefer")))
    assert answers == ["bestmove (1,1)", "bestmove (3,2)", "bestmove (2,1)"]
