"""The plain rules, against known counts and against a slower statement of the same rule."""

import copy
import csv
import math
import pickle
from itertools import product
from pathlib import Path
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from velha_protocol import Color, Game, IllegalMoveError, Move, Position
from velha_protocol.rules.geometry import lines_through, pegs, symmetries
from velha_protocol.rules.threats import winning_cells, winning_moves

with (Path(__file__).parents[2] / "data" / "perft.tsv").open() as file:
    PERFT = list(csv.DictReader(file, delimiter="\t"))


@st.composite
def positions(draw):
    sizes = draw(st.tuples(*[st.integers(1, 4)] * 3))
    position = Position(Game(*sizes, draw(st.integers(1, max(sizes)))))
    for choice in draw(st.lists(st.integers(0, 15), max_size=64)):
        if moves := position.legal_moves():
            position.push(moves[choice % len(moves)])
    return position


def perft(position, plies):
    if plies == 1:
        return len(position.legal_moves())
    total = 0
    for move in position.legal_moves():
        position.push(move)
        total += perft(position, plies - 1)
        position.pop()
    return total


def has_line(position, color):
    beads = position.beads
    return any(
        all(beads.get((x + i * a, y + i * b, z + i * c)) is color for i in range(position.game.k))
        for x, y, z in beads
        for a, b, c in product((-1, 0, 1), repeat=3)
        if (a, b, c) != (0, 0, 0)
    )


@pytest.mark.parametrize("row", PERFT, ids=lambda row: row["game"])
@pytest.mark.parametrize("most", [70_000, pytest.param(math.inf, marks=pytest.mark.slow)])
def test_perft(row, most):
    position = Position(row["game"], row["moves"])
    for plies, count in enumerate(map(int, row["counts"].split()), 1):
        if count > most:
            break
        assert perft(position, plies) == count


@pytest.mark.parametrize(
    ("game", "count"), [("classic", 8), ("connect4", 69), ("n=1", 1), ("n=3", 49), ("n=4", 76)]
)
def test_number_of_lines(game, count):
    game = Game.parse(game)
    cells = [(*peg, level + 1) for peg in pegs(game) for level in range(game.height)]
    assert len({line for cell in cells for line in lines_through(game, cell)}) == count


@settings(max_examples=60)
@given(positions())
def test_the_winner_is_whoever_has_a_line(position):
    for color in Color:
        assert (position.winner is color) == has_line(position, color)
    assert position.is_over == (not position.legal_moves()) == (position.result != "*")


@settings(max_examples=60)
@given(positions())
def test_a_fen_gives_the_position_back(position):
    again = Position.from_fen(position.game, position.fen())
    assert again == position
    assert (again.turn, again.result) == (position.turn, position.result)


@settings(max_examples=30)
@given(positions())
def test_symmetries_keep_the_result(position):
    for image in symmetries(position.game):
        assert Position(position.game, map(image.get, position.moves)).result == position.result


@pytest.mark.parametrize(
    ("game", "count"),
    [("n=4", 8), ("connect4", 2), ("n=1", 1), ("width=3 length=2 height=2 k=2", 4)],
)
def test_number_of_symmetries(game, count):
    assert len(symmetries(Game.parse(game))) == count


def test_a_diagonal_through_all_three_dimensions():
    position = Position("n=3", "(1,1) (2,2) (2,2) (3,3) (1,2) (3,3) (3,3)")
    assert position.winning_line == ((1, 1, 1), (2, 2, 2), (3, 3, 3))
    assert position.pop() == Move(3, 3)
    assert position.winner is None


def test_more_than_k_in_a_line_wins():
    position = Position("connect4", "1,1 1,1 2,1 2,1 4,1 4,1 5,1 5,1 3,1")
    assert position.result == "1-0"


@pytest.mark.parametrize(
    ("moves", "move", "why"),
    [
        ("", (4, 1), "off the board"),
        ("", (0, 1), "off the board"),
        ("1,1", (1, 1), "full peg"),
        ("1,1 1,2 2,1 2,2 3,1", (3, 3), "white has won"),
    ],
)
def test_an_illegal_move_changes_nothing(moves, move, why):
    position = Position("classic", moves)
    with pytest.raises(IllegalMoveError, match=why):
        position.push(move)
    assert position == Position("classic", moves)


@pytest.mark.parametrize(
    ("fen", "why"),
    [
        ("-,-,-/-,-,-", "3 rows of 3"),
        ("wb,-,-/-,-,-/-,-,-", r"peg \(1,1\)"),
        ("-,x,-/-,-,-/-,-,-", r"peg \(2,1\)"),
        ("-,,-/-,-,-/-,-,-", r"peg \(2,1\)"),
        ("b,-,-/-,-,-/-,-,-", "0 white and 1 black"),
        ("w,w,w/b,b,b/-,-,-", "white had a line"),
    ],
)
def test_a_bad_fen_is_refused(fen, why):
    with pytest.raises(ValueError, match=why):
        Position.from_fen("classic", fen)


@pytest.mark.parametrize(
    "twin", [Position.copy, copy.copy, lambda p: pickle.loads(pickle.dumps(p))]
)
def test_copies_are_independent(twin):
    position = Position("n=4", "(1,1)")
    twin(position).push(Move(1, 1))
    assert position.moves == [Move(1, 1)]
    assert position.peg(Move(1, 1)) == (Color.WHITE,)


def test_a_floating_threat_is_no_winning_move():
    position = Position("connect4", "2,1 1,1 1,1 3,1 2,1 7,1 3,1")
    assert winning_cells(position, Color.WHITE) == [(4, 1, 2)]
    assert winning_moves(position, Color.WHITE) == []
    position.push(Move(4, 1))
    assert winning_moves(position, Color.WHITE) == [Move(4, 1)]


def test_the_drawing():
    assert str(Position("n=2", "(2,1) (2,1)")).splitlines() == [
        "level 1   level 2",
        "y\\x 1 2   y\\x 1 2",
        "  1 . W     1 . B",
        "  2 . .     2 . .",
    ]
    assert max(map(len, str(Position("n=16")).splitlines())) <= 80


def test_a_move_may_be_given_as_text():
    position = Position("n=3", ["(1,1)", "2,2"])
    position.push("(3,3)")
    assert position.moves == [Move(1, 1), Move(2, 2), Move(3, 3)]
    with pytest.raises(ValueError, match="'a1' is not a move"):
        position.push("a1")


def test_each_board_of_tic_tac_toe_has_one_key():
    position, fens = Position("classic"), {}

    def visit():
        if position.key() not in fens:
            fens[position.key()] = position.fen()
            for move in position.legal_moves():
                position.push(move)
                visit()
                position.pop()
        assert fens[position.key()] == position.fen()

    visit()
    assert len(fens) == len(set(fens.values())) == 5478


def test_a_key_holds_the_game_but_not_the_moves():
    position = Position("n=4", "(1,1) (2,2) (3,3)")
    assert position.key() == Position("n=4", "(3,3) (2,2) (1,1)").key()
    assert position.key() == Position.from_fen("n=4", position.fen()).key()
    assert position.key() != Position(Game(4, 4, 4, 3), position.moves).key()


@settings(max_examples=40)
@given(positions())
def test_the_picture_has_every_cell_and_bead_inside_its_frame(position):
    svg = ElementTree.fromstring(position._repr_svg_())
    _, *cells = svg.findall("{*}rect")
    assert len({(cell.get("x"), cell.get("y")) for cell in cells}) == position.game.cells
    assert len(svg.findall("{*}circle")) == len(position.beads) + bool(position.moves)
    for place, size in ("x", "width"), ("y", "height"):
        assert all(0 < int(c.get(place)) < int(svg.get(size)) - int(c.get(size)) for c in cells)
