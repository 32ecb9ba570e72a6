"""What `docs/engine.md` says of its positions, checked by the engine and by the plain rules."""

import itertools
import math
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

import needs
from conversation import PATIENCE
from minimax import Minimax, winning_moves
from searching import uncompiled_root
from velha_engine.kernel.native.constants import WIN
from velha_protocol import Color, Game, Move, Position
from velha_protocol.rules import after, successors

ROOT = Path(__file__).parents[2]
PAGE = (ROOT / "docs" / "engine.md").read_text("utf-8")
SECTIONS = dict(re.findall(r"^#+ ([^\n]*)\n(.*?)(?=^#+ |\Z)", PAGE, re.MULTILINE | re.DOTALL))
GAME = Game.parse("width=5 length=1 height=4 k=4")
TRUTH = Minimax(GAME)
EXAMPLES = [title for title, text in SECTIONS.items() if "\nask " in text]


def script(title):
    return re.search(r"```sh\n(.*?)```", SECTIONS[title], re.DOTALL)[1]


def run(title):
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    command = ["sh", "-ec", script("How the engine works") + script(title)]
    return subprocess.check_output(
        command, env=os.environ | {"PATH": path}, text=True, timeout=PATIENCE
    )


def position(title):
    return Position.from_fen(GAME, script(title).split()[1])


def drawn(title, signs):
    """The cells of the section's drawing that show one of these signs, as a bitboard."""
    levels = re.findall(r"^level \d +(.*)", SECTIONS[title], re.MULTILINE)[::-1]
    return sum(1 << cell for cell, sign in enumerate(" ".join(levels).split()) if sign in signs)


def beads(position, color):
    cells = (cell for cell, bead in position.beads.items() if bead is color)
    return sum(1 << 5 * (level - 1) + x - 1 for x, _, level in cells)


@needs.a_terminal
@pytest.mark.parametrize("title", EXAMPLES)
def test_an_example_asks_about_its_drawing_and_gets_the_true_score_in_its_comment(title):
    start, any_colour = position(title), drawn(title, "?")
    assert beads(start, Color.WHITE) & ~any_colour == drawn(title, "W")
    assert beads(start, Color.BLACK) & ~any_colour == drawn(title, "B")
    claim = script(title).partition("# ")[2].strip()
    score, move = re.findall(r"score (.*) nodes.*\nbestmove (.*)", run(title))[-1]
    assert score == claim
    plies = 8 if claim.startswith("mate") else None
    value = TRUTH.values(start, plies)[Move.parse(move)]
    assert claim in (TRUTH.score(start, value), "loss" if value < 0 else None)


def test_the_page_has_its_examples_and_names_only_files_that_exist():
    files = re.findall(r"`([\w/]+\.py)`", PAGE)
    assert len(EXAMPLES) == 8 and len(files) > 20
    assert [file for file in files if not (ROOT / "engine/velha_engine" / file).exists()] == []


def test_the_floating_threat_and_its_bits():
    board = uncompiled_root(position("Threats and safe moves")).solver.board
    assert board.theirs == sum(1 << cell for cell in (1, 5, 6, 7))
    assert board.their_threats & board.empty() == drawn("Threats and safe moves", "*") == 1 << 8
    assert board.playable & ~board.safe_cells() == 1 << 3


def test_the_double_threat():
    double = after(position("Alpha-beta and depth"), Move(4, 1))
    assert winning_moves(double, Color.WHITE) == [Move(1, 1), Move(5, 1)]


def test_the_forcing_moves_and_their_blocks():
    game = position("Forced moves")
    for attack, block in (3, 3), (2, 4), (5, 4):
        game.push(Move(attack, 1))
        assert winning_moves(game, Color.WHITE) == [Move(block, 1)]
        game.push(Move(block, 1))
    assert after(game, Move(4, 1)).winner is Color.WHITE


def test_the_count_of_transpositions():
    positions = [Position(GAME)]
    for _ in range(4):
        positions = [child for each in positions for child in successors(each)]
    claim = re.search(r"the (\d+) ways.*only (\d+) positions", PAGE).groups()
    assert (len(positions), len({each.fen() for each in positions})) == tuple(map(int, claim))


def test_the_mirror_images_on_the_empty_board():
    root = uncompiled_root(Position(GAME))
    assert {root.mirror_images(peg)[0] + 1 for peg in range(5)} == {1, 2, 3}


@needs.a_terminal
def test_the_selective_search_reports_more_plies():
    exhaustive, selective = re.findall(r"plies (\d+) .*\nbestmove", run("Selective search"))
    assert int(selective) > int(exhaustive)


@needs.a_terminal
def test_the_evaluation_and_the_clock_answer():
    assert re.fullmatch(r"eval cp -?\d+\n", run("The evaluation"))
    assert f"{1 / (1 + 1 / math.e):.0%} chance" in PAGE
    assert re.search(r"nodes [1-9].*\nbestmove \(", run("The clock"))


def test_follow_up_proves_the_loss_in_one_node():
    root = uncompiled_root(position("Follow-up"))
    board = root.solver.board
    assert board.empty() & board.top_levels == drawn("Follow-up", "b")
    assert root.solver.prove(0) < 0
    assert root.nodes() == 1


def test_follow_up_proves_in_one_node_that_the_cells_above_the_threat_stay_empty():
    root = uncompiled_root(position("Races"))
    board = root.solver.board
    assert board.their_threats & board.empty() == drawn("Races", "*")
    assert root.solver.prove(GAME.cells - WIN) == GAME.cells - drawn("Races", "x").bit_count() - WIN
    assert root.nodes() == 1


def test_the_subgame_is_filled_as_drawn_and_white_cannot_win_it():
    solver = uncompiled_root(position("Subgames")).solver
    board, follow_up = solver.board, solver.follow_up
    assert follow_up.upper_bound(1) == WIN
    assert follow_up.contested & board.empty() == drawn("Subgames", "*")
    assert solver.subgames.enter(follow_up.settled_pegs(1))
    assert (board.mine, board.promised) == (drawn("Subgames", "Ww"), drawn("Subgames", "b"))
    assert TRUTH.subgame_outcome(board.mine, board.theirs, board.promised) <= 0


def test_the_zone_needs_just_the_beads_that_are_drawn():
    solver = uncompiled_root(position("Follow-up")).solver
    solver.prove(0)
    needed, free = drawn("Relevance zones", "B"), drawn("Relevance zones", "?")
    assert solver.zones.hold(solver.board.beads, needed)
    for cell in (cell for cell in range(GAME.cells) if needed >> cell & 1):
        assert not solver.zones.hold(solver.board.beads, needed ^ 1 << cell)
    for colours in itertools.product(*({0, free & 1 << cell} for cell in range(GAME.cells))):
        assert TRUTH.value(free - sum(colours), needed + sum(colours)) < 0


def test_one_pair_refutes_every_move(monkeypatch):
    start = position("Pairing")
    solver, pairs = uncompiled_root(start).solver, []
    pair_off = solver.zones.pair_off

    def watched(move, reply, winner_may_enter):
        paired = pair_off(move, reply, winner_may_enter)
        if solver.board.beads == len(start.beads):
            pairs.append((1 << move, 1 << reply, paired))
        return paired

    monkeypatch.setattr(solver.zones, "pair_off", watched)
    assert solver.board.count_safe_moves() == 4
    assert solver.prove(1) == 0
    assert pairs == [(drawn("Pairing", "w"), drawn("Pairing", "b"), True)]
