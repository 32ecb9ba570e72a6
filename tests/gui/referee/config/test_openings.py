from itertools import islice

import pytest

from entrants import entrant
from velha_gui.errors import InputError
from velha_gui.referee.config.openings import read_openings, seeded_openings
from velha_protocol import Game, Move, Position
from velha_protocol.rules.geometry import symmetries
from velha_protocol.rules.threats import winning_moves

SCORE_FOUR = Game.parse("n=4")


def drawn(game, plies, seed, how_many):
    openings = list(islice(seeded_openings(Game.parse(game), plies, seed), how_many))
    assert len(openings) == how_many
    return openings


@pytest.mark.parametrize(("game", "plies"), [("n=4", 4), ("connect4", 6), ("n=3", 4)])
def test_seeded_openings_are_undecided_and_distinct_under_symmetry(game, plies):
    boards = set()
    for opening in drawn(game, plies, 1, 100):
        position = Position(game, opening)
        assert len(opening) == plies
        assert not position.is_over
        assert not winning_moves(position, position.turn)
        assert position.fen() not in boards
        for image in symmetries(position.game):
            boards.add(Position(game, [image[move] for move in opening]).fen())


def test_the_seed_decides_the_openings():
    assert drawn("n=4", 4, 1, 5) == drawn("n=4", 4, 1, 5) != drawn("n=4", 4, 2, 5)


def test_openings_come_round_again_when_they_run_out():
    openings = drawn("classic", 1, 0, 6)  # corner, edge and centre
    assert len(set(openings)) == 3
    assert openings[:3] == openings[3:]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_is_read_however_it_was_saved(tmp_path, encoding):
    path = tmp_path / "openings.txt"
    text = "Openings for 2026\r\n# corners\r\n1 1; 2 2"
    text += "\r\n\r\n ( 4, 4 )\t3,3  # the same, turned\r\n(2,1)"
    path.write_bytes(text.encode(encoding))
    assert read_openings(path, SCORE_FOUR) == ([(Move(1, 1), Move(2, 2)), (Move(2, 1),)], 1)


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("(1,1)\n(1,5)", r"line 2: move \(1,5\) is off the board"),
        ("(1,1) banana", "line 1: 'banana' is not a move"),
        ("(1,1) (2,2) " * 3 + "(1,1)", "line 1: this opening ends the game"),
        pytest.param("(1,1)\n" * 250_001, "limit of 250,000 lines", id="long"),
        ("# nothing\n", "holds no opening"),
    ],
)
def test_a_mistake_in_the_file_is_named(tmp_path, text, complaint):
    path = tmp_path / "openings.txt"
    path.write_text(text)
    with pytest.raises(InputError, match=complaint):
        read_openings(path, SCORE_FOUR)


def test_a_match_plays_the_files_openings_and_notices_when_they_change(referee, tmp_path):
    path = tmp_path / "openings.txt"
    path.write_text("(2,2) (3,3)\n(1,2)\n")
    engines = [entrant("first"), entrant("scatter")]
    match = ["match", *engines, "--openings", path, "--depth", 1, "--games", 6]
    referee(*match)
    played = [" ".join(game["moves"][: game["opening"]]) for game in referee.games]
    assert played == ["(2,2) (3,3)"] * 2 + ["(1,2)"] * 2 + ["(2,2) (3,3)"] * 2
    path.write_text("(1,1)\n")
    assert "openings:" in referee(*match, status=1).stderr


def test_a_pair_is_a_peg_on_a_single_row_too(tmp_path):
    (tmp_path / "openings").write_text("4,1 4,1\n")
    assert read_openings(tmp_path / "openings", Game.parse("connect4"))[0] == [(Move(4, 1),) * 2]
