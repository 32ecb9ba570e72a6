"""Files and positions as people give them."""

import json
import random
import re
import subprocess
import sys
from contextlib import suppress
from dataclasses import replace
from itertools import product
from pathlib import Path

import pytest

from gui.playing import piped
from velha_gui.game.retrograde import with_moves
from velha_gui.game.state import GameState
from velha_gui.language import Refusal
from velha_protocol import Game, Move, Position, Record, RecordError
from velha_protocol.records import game_files, load_game, read_games, records_in
from velha_protocol.records.pgn import format_pgn
from velha_protocol.records.typed_games import typed_position
from velha_protocol.rules import successors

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
        for _ in range(2):
            found = with_moves(Position.from_fen(game, position.fen()))
            assert Position(game, found.moves) == position
            position.pop()


IMPOSSIBLE = [
    ("n=4", "bw,-,-,-/-,-,-,-/-,-,-,-/-,-,-,-", "no white bead is at the bottom"),
    ("n=3", "wwb,-,-/-,-,-/-,-,-", "no order of turns"),
    ("n=4", "w,w,w,w/b,b,b,-/w,w,w,w/bb,b,b,-", "no single move completes"),
    ("n=3", "wb,wb,ww/b,-,-/-,-,-", "on top of the winning move"),
]


@pytest.mark.parametrize(("game", "fen", "why"), IMPOSSIBLE)
def test_a_fen_that_no_game_reaches_is_refused(game, fen, why):
    with pytest.raises(Refusal, match=why):
        with_moves(Position.from_fen(game, fen))


def test_a_board_is_refused_exactly_if_no_game_reaches_it():
    game = Game(3, 1, 3, 3)
    reached, latest = set(), [Position(game)]
    while latest:
        reached.update(position.fen() for position in latest)
        latest = {new.fen(): new for old in latest for new in successors(old)}.values()
    stacks = ["".join(beads) or "-" for size in range(4) for beads in product("wb", repeat=size)]
    accepted = set()
    for fen in map(",".join, product(stacks, repeat=3)):
        with suppress(ValueError, Refusal):
            accepted.add(Position(game, with_moves(Position.from_fen(game, fen)).moves).fen())
            assert fen in accepted
    assert accepted == reached


@pytest.mark.slow
def test_the_terminal_refuses_such_a_fen_in_its_language():
    Path("board").write_text(fen := IMPOSSIBLE[0][1])
    for how, status in (("--from", fen), 2), (("--analyse", fen), 2), (("--load", "board"), 1):
        done = piped(*how, "--lang", "pt")
        assert (done.returncode, done.stdout) == (status, "")
        assert done.stderr.startswith("Nenhuma partida chega a esta posição: as Brancas")
    assert "fora do tabuleiro" in piped("--from", "(9,9)", "--lang", "pt").stderr
    missing = piped("--load", "board", "--number", 2, "--lang", "et")
    assert missing.stderr == "failis board pole mängu 2: viimane on mäng 1\n"


@pytest.mark.parametrize(
    "glyph",
    [
        "∓",
        "±",
        "⩲",
        "⩱",
        "∞",
        "=",
        "+-",
        "-+",
        "+/-",
        "-/+",
        "+/=",
        "=/+",
        "+−",
        "□",
        "‼",
        "⁉",
        "!?",
        "N",
        "$17",
        "!∓",
    ],
)
@pytest.mark.parametrize("tags", ["", '[White "a"]\n'])
def test_an_annotators_glyphs_are_skipped(tags, glyph):
    text = f"{tags}1. (1,1){glyph} (2,3) {glyph} 2. 4,4 {glyph} 1-0"
    assert (loaded(text).moves, loaded(text).result) == (RECORD.moves, "1-0")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "start"),
    [
        ("games.pgn", format_pgn(RECORD)),
        ("games.jsonl", RECORD.to_json() + "\n"),
        ("typed.txt", "1,1 2,2 1-0\n"),
        ("zeros.pgn", ""),
        ("zeros.jsonl", ""),
    ],
    ids=lambda value: value[:11],
)
def test_a_file_of_3_gb_is_refused_at_a_stated_limit(name, start):
    resource = pytest.importorskip("resource")
    with Path(name).open("w") as file:
        file.write(start * 10_000)
        file.truncate(3 << 30)
    for command in ("play", "--load"), ("referee", "report"):
        done = subprocess.run(
            [sys.executable, "-m", f"velha_gui.cli.{command[0]}", command[1], name],
            capture_output=True,
            text=True,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_DATA, (2 << 30,) * 2),
        )
        assert done.returncode == 1 and re.fullmatch(r".*limit of \d+ MB\n", done.stderr)


def test_a_large_pgn_is_read_in_pieces(monkeypatch):
    monkeypatch.setattr(game_files, "MAX_TEXT_BYTES", 1000)
    monkeypatch.setattr(game_files, "_SAMPLE_BYTES", 300)
    games = [replace(RECORD, white=f"João {number}") for number in range(50)]
    text = "My games\n" + "".join(map(format_pgn, games))
    Path("all.pgn").write_text(text, "utf-8")
    assert list(read_games(Path("all.pgn"), None)) == list(records_in(Path("all.pgn"))) == games
    last_line = text.count("\n") + 1
    with pytest.raises(RecordError, match=f"line {last_line}: 'e4'"):
        loaded(text + "e4")


def test_a_record_that_claims_a_line_must_have_it():
    record = Record(Game(), "a", "b", (Move(1, 1),), "1-0", "line")
    with pytest.raises(RecordError, match=r"1-0 \(line\), but its moves give \*"):
        GameState.from_record(record)
