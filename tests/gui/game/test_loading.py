"""Files and positions as people give them."""

import json
import random
from pathlib import Path

import pytest

from gui.playing import piped
from velha_gui.game.retrograde import with_moves
from velha_gui.game.state import GameState
from velha_protocol import Game, Move, Position, Record, RecordError
from velha_protocol.records.game_files import load_game
from velha_protocol.records.pgn import format_pgn
from velha_protocol.records.typed_games import typed_position

POSITION = Position("n=4", "(1,1) (2,3) (4,4)")
RECORD = Record.from_position(POSITION)


def loaded(text, encoding="utf-8", game=None, number=None):
    Path("game").write_bytes(text.encode(encoding))
    return load_game(Path("game"), game, number)[0]


@pytest.mark.parametrize(
    "text",
    [
        RECORD.to_json(),
        format_pgn(RECORD),
        "(1,1) (2,3) (4,4)",
        "(1,1)(2,3)(4,4)",
        "(1,1); (2,3); (4,4)",
        "( 1 , 1 ), ( 2 , 3 ), ( 4 , 4 )",
        "1,1 2,3 4,4",
        "1 1\n\n2\t3\n4;4\n",
        '"(1,1)","(2,3)","(4,4)"',
        "1. 1 1  2 3\n2. 4 4 *",
        "1) (1,1) (2,3)\n2) (4,4)",
        "1,1,1 2,3,1 4,4,1",
        "(1,1,1) (2,3,1) (4,4,1)",
        "x,y,level\n1,1,1\n2,3,1\n4,4,1",
        "1 1 1\n2 3 1\n4 4 1",
        "1 1,1 2,3\n2 4,4",
        "1 (1,1) 2 (2,3) 3 (4,4)",
        "1 1 1 2 3\n2 4 4",
        "1,1,1\n2,2,3\n3,4,4",
        "1,1,2,3,4,4",
        "1.1 2.3 4.4",
        "1. 1.1 2.3 2. 4.4",
        "1.1,1 2,3 2.4,4",
        "1-1 2-3 4-4",
        "moves 1-1 2-3\n4-4",
        "1,1! 2,3?? (+4,+4)",
        "[1, 1], [2, 3], [4, 4]",
        "\uff08\uff11\uff0c1\uff09(2,3) 4\uff0c4",
        "Partida de terça, 12/03/2026\n====\n\n(1,1) {a\ncorner} (2,3)! (4,4)",
        "Final at n = 4\nmoves: 1,1 2,3 4,4",
        "Tuesday's games\n\n" + format_pgn(RECORD),
        "# from Tuesday\nN = 4\n1,1  # a corner\n2,3\n4,4",
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_every_way_of_writing_a_game(text, encoding):
    assert loaded(text.replace("\n", "\r\n"), encoding).position().moves == POSITION.moves


@pytest.mark.parametrize("text", ["1 2 3 1", "1 3, 1 2, 1 1", "1. 1 4 1 1"])
def test_plain_pairs_are_not_taken_for_a_rarer_notation(text):
    assert len(loaded(text).moves) == len(text.removeprefix("1.").split()) / 2


def test_one_number_is_a_move_where_it_is_at_the_prompt():
    assert loaded("classic\n5 1 (3,3)").position() == Position("classic", "2,2 1,1 3,3")
    connect4 = Game.parse("connect4")
    assert loaded("1. 4 4 2. 7", game=connect4).position() == Position(connect4, "4,1 4,1 7,1")
    for text in "4453", "4,4,5,3", "1. 4 4\n2. 53":
        assert loaded(text, game=connect4).position() == Position(connect4, "4,1 4,1 5,1 3,1")
    for text in "Connect Four\n4 4 5 3", "game=connect4\nmoves: 44\n53", "connect4\n4453":
        assert loaded(text).position() == Position(connect4, "4,1 4,1 5,1 3,1")
    assert len(loaded("1 4 4", game=connect4).moves) == 3


@pytest.mark.parametrize(
    "text", ["w,-,-/-,b,-/-,-,-", "Mine\nfen w, -, - / -, b, - / -, -, -\n", "W - -\n- B -\n- - -"]
)
def test_a_fen_in_a_file_or_with_spaces(text):
    assert loaded(text) == typed_position(text, None) == Position("n=3", "1,1 2,2")


@pytest.mark.slow
def test_a_fen_that_could_be_tic_tac_toe_says_what_it_was_taken_for():
    Path("board").write_text(fen := "w,-,-/-,b,-/-,-,-")
    for how in ("--analyse", fen), ("--load", "board", "--analyse"):
        assert "--game classic" in piped(*how, "--depth", 0).stdout
        assert "--game classic" not in piped(*how, "--depth", 0, "--n", 3).stdout


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1 1\n2 2\n9 9\n", r"line 3: move \(9,9\) is off the board"),
        ("1,1 1,1\n1,1 1,1\n\n1,1", r"line 4: move \(1,1\) is on a full peg"),
        ("(1,1)\n(2,b)", r"line 2: '\(2,b\)' is not a move"),
        ("1 1\n2 2 3", "line 2: '2 2 3' is not a move"),
        ("1,1\n#REF!,2", "line 2: '#REF!,2' is not a move"),
        ("1 1\n-2 2", "line 2: '-2' is not a move"),
        (RECORD.to_json().replace("(2,3)", "(5,3)"), r"line 1: at ply 2, move \(5,3\)"),
        (RECORD.to_json().replace('"format": 1', '"format": 2'), "upgrade Velha"),
        ("1,1,1 4,4,2", r"'4,4,2' gives level 2, but \(4,4\) lands on 1"),
        ("1 1 1 4 4 1", r"is ambiguous: it could be \(1,1\) \(1,4\) \(4,1\), or"),
        ("connect4\n4,1 4,1", "'4,1 4,1' is ambiguous"),
        ("4453", "'4453' is not a move at n=4.*connect4"),
        ("0 5 10 15", "'0 5 10 15' is not a move: it is ambiguous"),
        ("a1 d4", "'a1' is not a move: it is ambiguous"),
        ("level,x,y\n1,2,1", "'level,x,y' is not a move"),
        ("# mine\n" + RECORD.to_json(), "line 1: not a game record"),
        ("White: 1.1\nBlack: 4.4\n2.2 3.3", "'White:' is not a move"),
        ("Ana 1-1 4-4\n2-2 3-3", "'Ana' is not a move"),
        ("Opening a1 d4\n(2,2)", "'Opening' is not a move"),
        ("move,y,x\n1,1,2", "'move,y,x' is not a move"),
        ("1.1. 4.4.", "'1.1. 4.4.' is not a move"),
        ("(1,1) {never closed\n(2,2)", "'{never' is not a move"),
        pytest.param("1 " * 200_000, "limit of 100,000", id="long"),
        ("y,x\n1,2", "'y,x' is not a move"),
        ("White plays 1,1\n2,2", "'White' is not a move"),
        ("(1,1)\nbanana", "line 2: 'banana'"),
        ("banana", "'banana' is not a move"),
        ("classic\n1 4 2 5 3 0-1", "its moves give 1-0"),
        ("\n", "holds no whole game"),
    ],
)
def test_a_bad_file_names_the_line_and_the_move(text, message):
    with pytest.raises(RecordError, match=message):
        loaded(text)


def test_choosing_among_several_games():
    text = "".join(Record.from_position(Position(f"n={n}")).to_json() + "\n" for n in (3, 4, 5))
    assert loaded(text).game.k == 5
    assert loaded(text, number=1).game.k == 3
    with pytest.raises(RecordError, match="no game 4"):
        loaded(text, number=4)
    with pytest.raises(RecordError, match="n=5, not of n=4"):
        loaded(text, game=Game())


def test_a_loaded_file_gives_the_sides_but_never_a_program_to_run():
    seats = {"white": None, "black": {"command": "./not-this", "strategy": "first", "depth": 0}}
    Path("sent.jsonl").write_text(json.dumps(json.loads(RECORD.to_json()) | {"seats": seats}))
    assert "Computer plays (1,1)" in piped("--load", "sent.jsonl").stdout


def test_a_fen_tells_the_size_of_the_board():
    assert typed_position("-,w,-/-,b,-/-,-,-", None) == Position("n=3", "2,1 2,2")


@pytest.mark.parametrize("game", ["n=3", "n=4", "n=6", "classic", "connect4"])
def test_moves_are_found_for_a_fen(game):
    chance = random.Random(game)
    for _ in range(10):
        position = Position(game)
        while not position.is_over:
            position.push(chance.choice(position.legal_moves()))
        position.pop()
        found = with_moves(Position.from_fen(game, position.fen()))
        assert Position(game, found.moves) == position


def test_a_fen_that_no_game_reaches_is_still_played():
    arguments = ("--color", "black", "--strategy", "first")
    done = piped("--from", "bw,-,-/-,-,-/-,-,-", *arguments)
    assert "Computer plays (1,1)" in done.stdout


def test_a_record_that_claims_a_line_must_have_it():
    record = Record(Game(), "a", "b", (Move(1, 1),), "1-0", "line")
    with pytest.raises(RecordError, match=r"1-0 \(line\), but its moves give \*"):
        GameState.from_record(record)
