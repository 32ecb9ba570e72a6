"""The game on a pseudo-terminal."""

import sys
from pathlib import Path

import pytest

from entrants import entrant
from gui.play.driving import Terminal, piped
from velha_gui.game.storage import games_folder, unfinished_games
from velha_protocol import read_records
from velha_protocol.rules.notation import format_moves

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")

MOVE = "(x,y):"
END = "'quit':"
AGAINST_FIRST = ("--n", 4, "--color", "white", "--depth", 1, "--engine", entrant("first"))


def moves_in(path):
    (record,) = read_records(path)
    return format_moves(record.moves)


def test_a_whole_game_from_the_questions_to_the_review():
    with Terminal("--engine", entrant("first")) as game:
        game.answer("[4]", "")
        game.answer("[white]", "")
        game.answer("[easy]", "Hard")
        game.answer(MOVE, "4 4")
        screen = game.at(MOVE)
        assert "White: you" in screen.splitlines()[0]  # nothing has scrolled away
        assert all(part in screen for part in ("[▆▆▆]", "[●]", "level 4", "Computer plays (1,1)"))
        for _ in range(3):
            game.answer(MOVE, "\x1b[A")  # the up arrow brings back the last line
        screen = game.at(END)
        assert screen.count("*▆▆▆*") == screen.count("*○*") == 4
        assert "You (White) win!" in screen
        game.answer(END, "")
        assert game.status() == 0
        assert "Move 3 leads to a loss: Black played (1,1). (4,4) looks better" in game.text
    (finished,) = (games_folder() / "finished").iterdir()
    assert next(read_records(finished)).result == "1-0"
    assert unfinished_games() == []


def test_the_commands():
    Path("taken.txt").write_text("mine")
    with Terminal(*AGAINST_FIRST) as game:

        def reply(line, prompt=MOVE):
            game.answer(MOVE, line)
            return game.at(prompt)

        assert "no move to take back" in reply("undo")
        assert "Nobody has a threat" in reply("threats")
        assert "neither a move nor a command" in reply("hunt")
        assert "take back your last move" in reply("help")
        for move in ("4,4", "4,4", "4,4"):
            reply(move)
        screen = reply("THREATS")
        assert "White would win at: (4,4) now\nBlack would win at: (1,1) now" in screen
        assert "!○!" in screen
        assert "Hint: (4,4)  wins in 1" in reply("hint")
        assert "Taken back" in reply("undo")
        assert "exists already" in reply("save taken.txt")
        assert "No such file or directory" in reply("save no/such/folder")
        assert "Saved in my game.jsonl" in reply("save my game.jsonl")
        assert "White resigned" in reply("resign", END)
        game.answer(END, "save game.pgn")
        game.answer(END, "quit")
        assert game.status() == 0
    assert Path("taken.txt").read_text() == "mine"
    assert moves_in("my game.jsonl") == "(4,4) (1,1) (4,4) (1,1)"
    assert '[Termination "resigned"]' in Path("game.pgn").read_text()


def test_no_unfinished_game_is_lost_to_a_crash_or_to_a_newer_game():
    with Terminal(*AGAINST_FIRST) as game:
        game.answer(MOVE, "2 2")
        game.at(MOVE)
    with Terminal(*AGAINST_FIRST) as game:
        assert "Unfinished games kept for --resume: 1." in game.at(MOVE)
        game.answer(MOVE, "3 3")
        game.at(MOVE)
    with Terminal("--resume") as game:
        assert "Other unfinished games (1)" in game.at(MOVE)
        game.answer(MOVE, "4 4")
        game.at(MOVE)
        game.press("\x03")
        assert game.status() == 130
        assert "velha-play --resume" in game.text
    assert list(map(moves_in, unfinished_games())) == ["(2,2) (1,1)", "(3,3) (1,1) (4,4) (1,1)"]
    assert "The computer (Black) wins." in piped("--resume", typed="4 4/" * 2).stdout
    assert list(map(moves_in, unfinished_games())) == ["(2,2) (1,1)"]


def test_a_game_that_cannot_be_saved_says_so_and_goes_on():
    Path("a file").touch()
    with Terminal("--n", 4, "--two-players", XDG_STATE_HOME="a file") as game:
        game.answer("White to move (x,y):", "1 1")
        assert "Not saved" in game.at("Black to move (x,y):")
        game.press("\x04")
        assert game.status() == 0
        assert "is saved" not in game.text


def test_an_ascii_terminal_without_colour_in_the_locales_language():
    start = ("--two-players", "--from", "w,-,-,-/-,-,-,-/-,-,-,-/-,-,-,b")
    with Terminal(*start, LC_ALL="C", LANGUAGE="pt", NO_COLOR="1") as game:
        game.answer(MOVE, "2 2")
        assert game.at(MOVE).count("[O]") == 2
        game.answer(MOVE, "ameacas")
        assert "Ninguem tem ameacas." in game.at(MOVE)
        assert game.output.isascii()
        cells = (cell for row in game.screen.buffer.values() for cell in row.values())
        assert {(cell.fg, cell.bg) for cell in cells} == {("default", "default")}


def test_ctrl_c_makes_the_computer_move_now():
    with Terminal("--n", 6, "--color", "black", "--depth", 100) as game:
        game.shows("Thinking: depth")
        game.press("\x03")
        assert "Computer plays" in game.at(MOVE)


def test_a_large_board_fits_and_a_resized_window_is_redrawn():
    with Terminal("--n", 8, "--two-players", "--from", "1,1 " * 5) as game:
        screen = game.at(MOVE)
        assert "Black" in screen.splitlines()[0]
        assert all(part in screen for part in ("level 5", "[○]", "'board' prints them"))
        assert "level 1" not in screen
        game.press("2,")
        game.shows(f"{MOVE} 2,")
        game.resize(columns=130, rows=40)
        game.shows("level 8")
        assert "'board'" not in game.shows(f"{MOVE} 2,")
        game.press("2\r")
        game.shows("Black plays (2,2)")


def test_a_finished_game_stays_when_play_goes_on_from_before_its_end():
    with Terminal("--game", "classic", "--two-players", "--from", "1 4 2 5") as game:
        game.answer("(1-9):", "3")
        game.answer(END, "undo")
        game.answer("(1-9):", "9")
        game.answer("(1-9):", "6")
        game.at(END)
    finished = (games_folder() / "finished").iterdir()
    assert sorted(next(read_records(path)).result for path in finished) == ["0-1", "1-0"]
    assert unfinished_games() == []


def test_a_resumed_game_keeps_the_language_that_was_chosen():
    with Terminal(*AGAINST_FIRST, "--lang", "pt") as game:
        game.answer(MOVE, "2 2")
        game.at(MOVE)
    assert "Sua jogada" in piped("--resume", typed="3 3/").stdout
    assert "Sua jogada" in piped("--resume").stdout
    assert "Your move" in piped("--resume", "--lang", "en").stdout


def test_watching_two_levels():
    levels = ("--level", "beginner", "--level", "easy")
    with Terminal("--n", 3, "--watch", *levels, "--pause", 0) as game:
        screen = game.at(END)
    assert screen.index("(beginner)") < screen.index("(easy)") < screen.index("wins!")


def test_analysis_deepens_until_ctrl_c():
    with Terminal("--analyse", "(1,1) (4,4)") as game:
        game.shows(">│<")  # the best move so far
        game.press("\x03")
        assert game.status() == 0
        screen = game.text
    assert all(f"({x},{y})" in screen for x in range(1, 5) for y in range(1, 5))
    assert "▆▆▆" in screen
    assert "Best move" in screen
