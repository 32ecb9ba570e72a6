"""velha-engine's commands, one at a time, on the real process."""

import re

import pytest

from conversation import conversation, engine_with, piped, without_info

INFO = re.compile(
    r"info depth (\d+) plies (\d+)( multipv \d+)? score (cp -?\d+|mate -?\d+|win|loss|draw) "
    r"nodes \d+ nps \d+ time \d+ pv( \(\d+,\d+\))+"
)
WON = "position moves (1,1) (1,2) (2,1) (2,2) (3,1) (3,2) (4,1)"


@pytest.fixture(scope="module")
def process():
    with conversation() as engine:
        yield engine


@pytest.fixture
def engine(process):
    process.replies("velha", "newgame n=4")
    return process


def fen(engine):
    return engine.replies("show")[-1].removeprefix("fen ")


def test_the_handshake(engine):
    name, author, *options, end = engine.replies("velha")
    assert (name[:13], author[:10], end) == ("id name Velha", "id author ", "velhaok")
    defaults = dict(
        re.match(r"option name (\S+) type \S+ default (\S+)", o).groups() for o in options
    )
    assert defaults == {
        "Strategy": "search",
        "Skill": "20",
        "Seed": "0",
        "Hash": "64",
        "KeepHash": "false",
        "Threads": "1",
        "MultiPV": "1",
        "Book": "true",
        "Network": "default",
        "Game": "n=4",
        "n": "4",
    }


def test_info_lines(engine):
    *infos, answer = engine.go("depth 2")
    for line in infos:
        depth, plies = map(int, INFO.fullmatch(line).group(1, 2))
        assert depth == (plies - 1) // 2
    assert infos[-1].startswith("info depth 2 plies 5 ")
    assert infos[-1].split(" pv ")[1].split()[0] == answer.removeprefix("bestmove ")


@pytest.mark.parametrize(
    "limit",
    [
        "plies 2",
        "nodes 0",
        "movetime 0",
        "wtime 30 btime 30 winc 0 binc 0",
        "wtime -5 btime 0",
        "infinite depth 1",
        "depth 1000 nodes 300",
        "solve outcome nodes 300",
    ],
)
def test_every_limit_ends_in_a_move(engine, limit):
    assert engine.go(f"{limit} searchmoves (2,3)")[-1] == "bestmove (2,3)"


def test_positions_are_never_added_to_each_other(engine):
    engine.replies("newgame classic")
    for command, board in [
        ("position moves (1,1)", "w,-,-/-,-,-/-,-,-"),
        ("position moves (1,1) (2,2)", "w,-,-/-,b,-/-,-,-"),
        ("position moves (1,1) (2,2)", "w,-,-/-,b,-/-,-,-"),
        ("position startpos moves (2,1)", "-,w,-/-,-,-/-,-,-"),
        ("position fen -,-,W/-,-,-/-,-,- moves 1,1", "b,-,w/-,-,-/-,-,-"),
        ("position fen (1,3)", "-,-,-/-,-,-/w,-,-"),
        ("position fen (1,3) moves (2,3)", "-,-,-/-,-,-/w,b,-"),
        ("newgame", "-,-,-/-,-,-/-,-,-"),
        ("position moves (3,3)", "-,-,-/-,-,-/-,-,w"),
        ("position moves", "-,-,-/-,-,-/-,-,-"),
        ("setoption name n value 2", "-,-/-,-"),
        ("setoption name game value width=3 length=1 height=1 k=2", "-,-,-"),
    ]:
        assert engine.replies(command) == []
        assert fen(engine) == board


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("position moves (2,2) (9,9)", "(9,9) is off the board"),
        ("position moves (1,1) (1,1) (1,1) (1,1) (1,1)", "(1,1) is on a full peg"),
        (f"{WON} (4,4)", "(4,4) is after the end"),
        ("position moves (2,2) e4", "'e4'"),
        ("position (1,1)", "'moves'"),
        ("position fen", "needs a board"),
        ("position fen w,b", "does not fit"),
        ("newgame n=17", "1 to 16"),
        ("setoption name Hash value 0", "Hash must be"),
        ("setoption name Hash value 99999999999", "Hash must be"),
        ("setoption name Strategy value best", "'best'"),
        ("setoption name Book value maybe", "true, false"),
        ("setoption name Network value missing.bin", "missing.bin"),
        ("setoption name Colour value red", "'Colour'"),
        ("setoption Hash 3", "name NAME"),
        ("query weather", "'weather'"),
        ("show me", "'me'"),
        ("fly\x1b[2J", r"'fly\x1b[2j'"),
        pytest.param("position moves " + "(1,1) " * 200_000, "1 MB", id="overlong"),
    ],
)
def test_a_bad_command_gets_one_error_and_changes_nothing(engine, command, words):
    engine.replies("position moves (1,1)")
    before = fen(engine)
    (error,) = engine.replies(command)
    assert error.startswith("error ")
    assert words in error
    assert fen(engine) == before


@pytest.mark.parametrize(
    "limit",
    [
        "fast",
        "depth",
        "depth -1",
        "depth 1.5",
        "depth 1 depth 2",
        "plies 0",
        "p1time 5",
        "searchmoves",
        "searchmoves (9,9)",
        "searchmoves (1,1) depth 1",
        "perft",
        "perft -1",
        pytest.param("x" * (1 << 21), id="overlong"),
    ],
)
def test_a_refused_go_still_gets_its_bestmove(engine, limit):
    error, answer = engine.replies(f"go {limit}")
    assert (error[:6], answer) == ("error ", "bestmove none")


def test_a_finished_game(engine):
    replies = engine.replies(WON, "go infinite", "go perft 2", "eval")
    assert replies == ["bestmove none", "perft 0", "eval loss"]


def test_certify():
    *pieces, info, last = piped("newgame classic\ngo certify DRAW\n")
    assert pieces and all(piece.startswith("certificate ") for piece in pieces)
    assert re.fullmatch(r"info nodes \d+ time \d+", info) and last == "bestmove none"
    threat = WON.removesuffix(" (4,1)")
    assert piped(f"{threat}\ngo certify draw\n")[-1] == "bestmove (4,1)"
    *_, remark, last = piped("go certify loss\nstop\n")
    assert "was stopped" in remark and last == "bestmove none"


@pytest.mark.parametrize(
    ("start", "claim", "cause"),
    [("newgame", "win", "loss or draw"), (WON, "loss", "is over"), ("newgame n=5", "loss", "64")],
)
def test_what_cannot_be_certified(engine, start, claim, cause):
    engine.send(start, f"go certify {claim}")
    error, last = engine.until("bestmove")
    assert error.startswith("error") and cause in error and last == "bestmove none"


def test_perft(engine):
    engine.send("newgame n=2", "go perft 2", "go perft 0", "go perft 9")
    assert engine.until("perft") == ["(1,1) 4", "(2,1) 4", "(1,2) 4", "(2,2) 4", "perft 16"]
    assert engine.until("perft") == ["perft 1"]
    assert engine.until("perft")[-1] == "perft 0"


def test_eval_and_help(engine):
    assert re.fullmatch(r"eval cp -?\d+", *engine.replies("eval"))
    listed = {line.split()[0] for line in engine.replies("help")}
    assert listed >= {"velha", "isready", "setoption", "newgame", "position", "go", "stop", "quit"}


@pytest.mark.parametrize("dialect", ["ugi", "uci"])
def test_dialects_count_plies(engine, dialect):
    assert engine.replies(dialect, f"{dialect}newgame")[-1] == f"{dialect}ok"
    assert engine.go("depth 4")[-2].startswith("info depth 4 plies 4 ")
    engine.replies("velha")
    assert engine.go("depth 1")[-2].startswith("info depth 1 plies 3 ")


def test_what_a_uci_front_end_may_send(engine):
    assert engine.replies("uci", "debug on", "register later", "ucinewgame")[-1] == "uciok"
    assert "error" not in str(engine.go("wtime 50 btime 50 movestogo 3"))
    assert engine.go("searchmoves (2,2) mate 2")[-2].startswith("info depth 3 plies 3 ")
    assert not without_info(engine.replies("go ponder depth 1"))
    engine.send("ponderhit")
    assert engine.until("bestmove")[-1] != "bestmove none"
    engine.replies("setoption name Game value classic")
    assert " score cp 0 " in engine.go("depth 9")[-2]
    assert engine.replies("velha", "debug on")[-1].startswith("error")
    assert " score draw " in engine.go("depth 9")[-2]


def test_ugi_clocks_and_queries(engine):
    engine.replies("ugi")
    assert re.fullmatch(r"bestmove \S+", engine.go("p1time 20 p2time 20 p1inc 0 p2inc 0")[-1])
    questions = ["query p1turn", "query gameover", "query result"]
    for commands, answers in [
        (["position startpos"], "true false none"),
        ([WON], "false true p1win"),
        (["newgame width=2 length=1 height=1 k=2", "position fen w,b"], "true true draw"),
        (["newgame classic", "position fen b,b,b/w,w,-/w,-,-"], "true true p2win"),
    ]:
        assert engine.replies(*commands, *questions) == [f"response {a}" for a in answers.split()]


def test_untidy_input_reads_like_clean():
    script = (
        b"\xef\xbb\xbfNewGame  Classic\r\n\r\n\tPOSITION\tMoves ( 1 , 1 ) 2,1 \r\n\xff\nGo Depth 0"
    )
    error, answer = without_info(piped(script, engine_with(strategy="FIRST")))
    assert (error[:6], answer) == ("error ", "bestmove (3,1)")


def test_a_shorter_list_of_moves_gives_the_same_position_as_in_a_new_game(engine):
    moves = ["(1,1)", "(2,1)", "(1,1)", "(2,1)", "(1,1)", "(2,1)", "(1,1)"]
    for start in "", "fen b,-,-,-/-,-,-,-/-,-,-,-/-,-,-,w ":
        for count in 6, 5, 2, 0:
            shorter = f"position {start}moves {' '.join(moves[:count])}".strip()
            longer = f"position {start}moves {' '.join(moves[: 6 if start else 7])}"
            assert engine.replies(longer, shorter, "show") == engine.replies(
                "newgame", shorter, "show"
            )
