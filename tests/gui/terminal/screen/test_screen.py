"""The game on a pseudo-terminal."""

import signal
import sys
from pathlib import Path

import pytest

from entrants import entrant
from gui.playing import Terminal, piped
from velha_gui.game.index import UNFINISHED
from velha_gui.game.storage import games_folder, saved_games
from velha_protocol import Game, read_records
from velha_protocol.rules import pegs
from velha_protocol.rules.notation import format_moves

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")

MOVE = "(x,y):"
END = "'save', 'quit':"
REVIEW = "'analyse', 'quit':"
RETRY = "'hint', 'retry', 'quit':"
ANALYSIS = "'forward', 'retry', 'quit':"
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
        screen = game.at(REVIEW)
        assert "Move 3 leads to a loss: Black played (1,1). (4,4) looks better" in screen
        assert "It did not block the threat on (4,4) on level 4." in screen
        game.answer(REVIEW, "retry 3")
        game.answer(RETRY, "2 2")
        assert "(2,2) loses too." in game.at(RETRY)
        game.answer(RETRY, "4 4")
        assert "(4,4) is a good move" in game.at(REVIEW)
        game.answer(REVIEW, "back 2")
        assert "After 2... (1,1), 4 of 7" in game.at(REVIEW)
        game.answer(REVIEW, "retry 4")
        assert "found no mistake at move 4: White played (4,4)." in game.at(RETRY)
        game.answer(RETRY, "2 2")
        assert "(2,2) loses. It did not block" in game.at(RETRY)
        game.press("\x03")
        game.answer(END, "rematch")
        assert "Black: you" in game.at(f"1... Your move {MOVE}")
        game.answer(MOVE, "quit")
        assert game.status() == 0
    (finished,) = (games_folder() / "finished").iterdir()
    assert next(read_records(finished)).result == "1-0"
    assert list(map(moves_in, saved_games(UNFINISHED))) == ["(1,1)"]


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
        assert "Hint: (4,4), wins in 1" in reply("hint")
        assert "Taken back" in reply("undo")
        assert "Expected play: 3. " in reply("hint")
        assert "3... Computer plays" in reply("redo")
        assert "no move to put back" in reply("redo")
        assert "bbb,-,-,-/-,-,-,-/-,-,-,-/-,-,-,www" in reply("fen")
        assert "1. (4,4) (1,1) 2. (4,4) (1,1) 3. (4,4) (1,1)" in reply("moves")
        reply("undo")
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


@pytest.mark.slow
def test_no_unfinished_game_is_lost_to_a_crash_or_to_a_newer_game():
    with Terminal(*AGAINST_FIRST) as game:
        game.answer(MOVE, "2 2")
        game.at(MOVE)
    with Terminal(*AGAINST_FIRST) as game:
        assert "Unfinished games kept for --resume: 1." in game.at(MOVE)
        game.answer(MOVE, "3 3")
        game.at(MOVE)
    with Terminal("--resume") as game:
        assert game.at("[1]").count("n=4  moves: 2  you - ") == 2
        game.answer("[1]", "")
        game.answer(MOVE, "4 4")
        game.at(MOVE)
        game.press("\x03")
        assert game.status() == 130
        assert "velha-play --resume" in game.text
    assert list(map(moves_in, saved_games(UNFINISHED))) == [
        "(2,2) (1,1)",
        "(3,3) (1,1) (4,4) (1,1)",
    ]
    assert "The computer (Black) wins." in piped("--resume", typed="4 4/" * 2).stdout
    assert list(map(moves_in, saved_games(UNFINISHED))) == ["(2,2) (1,1)"]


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


@pytest.mark.slow
def test_a_move_typed_while_the_computer_thinks_is_not_played():
    with Terminal("--n", 6, "--color", "black", "--depth", 100) as game:
        game.shows("Thinking: depth")
        game.press("2,1\r")
        game.shows("2,1")
        game.process.send_signal(signal.SIGINT)  # the key itself would discard what was typed
        assert "1. Computer plays" in game.shows("(2,1) was not played, because the computer")
        game.answer(MOVE, "\x1b[A")
        game.shows("plays (2,1)")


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
    assert saved_games(UNFINISHED) == []


@pytest.mark.slow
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


def test_a_watched_game_can_be_paused():
    with Terminal("--n", 3, "--watch", "--skill", 1, "--skill", 8, "--pause", 0) as game:
        game.press("1 1\r")
        assert "only watching" in game.at("command:")
        game.answer("command:", "")
        screen = game.at(END)
    assert screen.index("(skill 1)") < screen.index("(skill 8)") < screen.index("wins!")


def test_a_peg_is_picked_with_the_arrows_or_the_mouse():
    with Terminal("--n", 4, "--two-players") as game:
        game.at(MOVE)
        game.press("\x1b[B\x1b[C\x1b[A")  # down to begin, then right and up
        assert "(○)" in game.shows(f"{MOVE} 3,1")
        game.press("\r")
        rows = game.at(f"Black to move {MOVE}").splitlines()
        assert "1. White plays (3,1)" in rows
        row = next(number for number, text in enumerate(rows) if " 2,4 " in text)
        game.press(f"\x1b[<0;{rows[row].index('2,4') + 2};{row}M")  # just above its label
        game.shows("Black plays (2,4)")
        game.answer(MOVE, "quit")
        assert game.status() == 0
    assert game.output.rfind(b"?1000l") > game.output.rfind(b"?1000h")  # the mouse is given back


@pytest.mark.slow
def test_a_double_click_plays_one_move():
    with Terminal("--n", 4, "--two-players") as game:
        rows = game.at(MOVE).splitlines()
        row = next(number for number, text in enumerate(rows) if " 2,4 " in text)
        game.press(2 * f"\x1b[<0;{rows[row].index('2,4') + 2};{row}M" + "1,1\r")
        game.shows("plays (1,1)")
        assert list(map(moves_in, saved_games(UNFINISHED))) == ["(2,4) (1,1)"]


def test_analysis_deepens_steps_and_branches_until_ctrl_c():
    with Terminal("--analyse", "(1,1) (4,4)") as game:
        game.shows(">│<")  # the best move so far
        game.at(ANALYSIS)
        game.press("\x1b[D")
        game.shows("After 1. (1,1), 1 of 2")
        game.at(ANALYSIS)  # before that, the terminal would echo the keys into the drawing
        game.press("2 2\r")
        game.shows("Trying 1... (2,2)")
        game.at(ANALYSIS)
        game.press("retry\rforward\r")
        game.shows("After 1... (4,4), 2 of 2")
        game.shows("Expected play: 2. ")
        for peg in pegs(Game()):
            game.shows(str(peg))
        game.at(ANALYSIS)
        game.press("\x03")
        assert game.status() == 0
        screen = game.text
    assert all(f"({x},{y})" in screen for x in range(1, 5) for y in range(1, 5))
    assert "▆▆▆" in screen
    assert "Best move" in screen


def test_analysis_with_a_limit_ends_by_itself():
    with Terminal("--game", "classic", "--analyse", "1", "--depth", 4) as game:
        assert game.status() == 0
        assert "Best move: 5. Every move is proved." in game.text
