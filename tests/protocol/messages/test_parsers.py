"""What is written can be read back, and no text makes a parser fail but with `ValueError`."""

from contextlib import suppress
from functools import partial

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from velha_protocol import Game, Info, Limit, Move, Position, Record, Score
from velha_protocol.messages import commands, replies
from velha_protocol.records.pgn import parse_pgn
from velha_protocol.records.typed_games import typed_position
from velha_protocol.rules.notation import parse_moves, parse_typed_move

numbers = st.integers(1, 10**6)
moves = st.builds(Move, st.integers(1, 16), st.integers(1, 16))
games = st.tuples(*[st.integers(1, 16)] * 4).map(lambda n: Game(*n[:3], min(n[3], max(n[:3]))))
scores = st.builds(Score, st.sampled_from(["cp", "mate"]), numbers | numbers.map(int.__neg__))
scores |= st.builds(Score, st.sampled_from(["win", "loss", "draw"]))
limits = st.builds(
    Limit,
    **dict.fromkeys(["depth", "plies", "nodes", "wtime", "btime", "winc"], st.none() | numbers),
    movetime=numbers,
    infinite=st.booleans(),
    solve=st.sampled_from([None, "exact", "outcome"]),
    searchmoves=st.lists(moves, unique=True, max_size=3).map(tuple),
)
infos = st.builds(
    Info,
    numbers,
    st.none() | scores,
    numbers,
    numbers,
    st.lists(moves, max_size=4).map(tuple),
    st.none() | numbers,
)
WORDS = """depth plies score cp mate pv moves fen startpos solve outcome searchmoves name value
    n= game= k=3 width=2 ( ) , (1,1) 2,3 -1 0 ² ٣ 1e9 w,b/-,- [Game " ] { } 1-0 *""".split()  # noqa: SIM905
noise = st.lists(st.sampled_from([*WORDS, "9" * 5000]) | st.text(max_size=4), max_size=8).map(
    " ".join
)


@settings(max_examples=50)
@given(games, moves, scores, limits, infos)
def test_round_trips(game, move, score, limit, info):
    assert Game.parse(str(game)) == game
    assert Move.parse(str(move)) == move
    assert Score.parse(str(score)) == score
    assert commands.parse_go(str(limit).upper().replace(" ", " \t")) == limit
    assert replies.parse_info(replies.format_info(info)) == info
    as_ugi = commands.parse_go(commands.format_go(limit, ugi=True)[3:], depth_in_plies=True)
    assert as_ugi.max_plies == (limit.max_plies and min(limit.max_plies, 10**6))


@settings(max_examples=150)
@given(noise)
def test_noise_is_read_or_refused(text):
    replies.parse_info(text)
    for parse in (
        Game.parse,
        Move.parse,
        Score.parse,
        Record.from_json,
        parse_typed_move,
        lambda text: typed_position(text, None),
        commands.parse_go,
        commands.parse_position,
        commands.parse_setoption,
        replies.parse_bestmove,
        lambda text: Position.from_fen("n=2", text),
        lambda text: list(parse_pgn(text)),
    ):
        try:
            parse(text)
        except ValueError as error:
            assert str(error).isprintable()
            assert len(str(error)) < 800


@pytest.mark.parametrize("filler", [" ", "(", "( ", "1", "1,", "{", '[a "', "moves "])
def test_a_megabyte_of_filler_ends(filler):
    """A pattern that backtracked would take hours over these."""
    text = f"({filler * (10**6 // len(filler))}x"
    assert replies.parse_info(text) is None
    for parse in (
        Game.parse,
        parse_typed_move,
        commands.parse_go,
        commands.parse_position,
        partial(typed_position, game=None),
    ):
        with pytest.raises(ValueError):
            parse(text)
    with suppress(ValueError):
        list(parse_pgn(text[1:]))


@pytest.mark.parametrize(
    ("text", "canonical"),
    [
        ("classic", "game=classic"),
        ("GAME = Connect4", "game=connect4"),
        ("k=4 height=4 width=4 length=4", "n=4"),
        ("width=5\tlength=5 height=1 k=4", "width=5 length=5 height=1 k=4"),
    ],
)
def test_settings(text, canonical):
    assert str(Game.parse(text)) == canonical


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("n=17", "from 1 to 16"),
        ("n=0", "from 1 to 16"),
        ("n=four", "whole number"),
        ("chess", "unknown game"),
        ("size=4", "unknown setting"),
        ("n=4 n=5", "twice"),
        ("n=4 k=3", "not one game"),
        ("width=3 length=3", "height, k"),
        ("width=3 length=3 height=2 k=4", "does not fit"),
    ],
)
def test_bad_settings(text, why):
    with pytest.raises(ValueError, match=why):
        Game.parse(text)


def test_spellings_of_a_move():
    assert parse_moves("(2,3) ( 2 , 3 )(2,3)\t2,3") == [Move(2, 3)] * 4
    assert parse_typed_move("2 3") == parse_typed_move(" 2;3 ") == Move(2, 3)
    assert {*map(parse_typed_move, ["2.3", "2-3", "\uff082\uff0c3\uff09"])} == {Move(2, 3)}
    for text in ("2 3", "(2,3", "2,3)", "2,3,4", "(2,3)x", "", "(a,b)", "2.0,3"):
        with pytest.raises(ValueError, match="not a move"):
            Move.parse(text)


@pytest.mark.parametrize(
    ("text", "fen", "count"),
    [
        ("", None, 0),
        ("moves", None, 0),
        ("STARTPOS Moves (1,1) (1,2)", None, 2),
        ("fen w,-/-,- moves (1,1)", "w,-/-,-", 1),
        ("fen (1,1) (2,2) moves (1,1)", None, 3),
        ("fen startpos moves (1,1)", None, 1),
    ],
)
def test_position(text, fen, count):
    start, played = commands.parse_position(text)
    assert (start, len(played)) == (fen, count)


def test_foreign_info_lines():
    line = "depth 4 seldepth 9 score cp -7 time 3 nodes x hashfull 0 pv (1,1) a2"
    expected = Info(4, Score("cp", -7), 0, 3, (Move(1, 1),))
    assert replies.parse_info(line, depth_in_plies=True) == expected
    assert replies.parse_info("string score cp 3") is None


def test_scores_rank_from_the_fastest_loss_to_the_fastest_win():
    words = ["mate -1", "mate -5", "loss", "cp -900", "draw", "cp 900", "win", "mate 5", "mate 1"]
    ranked = [Score.parse(text) for text in words]
    assert sorted(ranked[1::2] + ranked[::2]) == ranked
    assert [-score for score in ranked] == ranked[::-1]
    assert [score.outcome for score in ranked[1:6]] == ["loss", "loss", None, "draw", None]


def test_a_limit_in_seconds_is_refused():
    with pytest.raises(ValueError, match="whole number"):
        Limit(movetime=0.1)
