"""The two assignments' dialogues, through real pipes."""

import re
import signal
import subprocess
import sys

import pytest

from entrants import entrant
from gui.playing import COMMAND, PATIENCE, piped
from gui.running import hear_signals
from velha_gui.game.storage import games_folder

ANY_MOVE = re.compile(r"\d+\s*,\s*\d+")
FRAME = re.compile(r"(?:\+---\+---\+---\+\n\| [X0 ] \| [X0 ] \| [X0 ] \|\n){3}\+---\+---\+---\+\n")
EVERY_CELL = "1/2/3/4/5/6/7/8/9/"
FIRST = ("--engine", entrant("first"))


def test_asks_n_colour_and_depth_in_that_order_and_plays_to_the_end():
    done = piped(typed="3/pretas/1/" + "(1,1)/(1,2)/(1,3)/(3,3)/" * 3)
    assert re.match("What is n.*\nWhich colour.*\nWhat depth", done.stdout)
    assert done.stdout.index("Computer plays") < done.stdout.index("Your move")
    assert "The computer (White) wins.\nWinning line" in done.stdout
    assert done.returncode == 0


@pytest.mark.parametrize("typed", ["4 pretas 1/", "4, pretas/1/", "4;pretas;1/", "4 pink 2/p 1/"])
def test_several_answers_on_one_line(typed):
    game = piped(typed="4/pretas/1/").stdout.split("0 up?")[1]
    assert piped(typed=typed).stdout.endswith(game)


def test_the_only_moves_printed_are_the_computers():
    done = piped(*FIRST, typed="4/white/0/(9,9)/(1,1) please/4 4/4;4/( 4 , 4 )/4,4/")
    assert ANY_MOVE.findall(done.stdout + done.stderr) == ["1,1"] * 3
    assert done.stdout.count("\nComputer plays (1,1)\n") == 3
    assert done.stdout.count("level 1") == 1 + 7  # at the start, and after every move
    assert done.stdout.endswith(
        "You (White) win!\nWinning line, as [x y level]: [4 4 1] [4 4 2] [4 4 3] [4 4 4]\n"
    )
    assert "\x1b" not in done.stdout
    assert not games_folder().exists()


def test_each_bad_answer_gets_its_own_message_and_the_question_again():
    done = piped(*FIRST, typed="four/17/3/b/red/BRANCAS/-1/0/hint/0,1/1,1/1,1/1,1/")
    lines = done.stdout.splitlines()
    for message, question in [
        ("That is not a whole number.", "What is n"),
        ("That is out of range: choose from 1 to 16.", "What is n"),
        ("'b' could be black or brancas. Please type the whole word.", "Which colour"),
        ("That is not a colour. Type white (brancas) or black (pretas).", "Which colour"),
        ("That is out of range: choose from 0 to 2048.", "What depth"),
        ("That is not a move. Type two numbers, as (x,y).", "Your move"),
        ("That is out of range: x goes from 1 to 3, and y from 1 to 3.", "Your move"),
        ("That peg is full.", "Your move"),
    ]:
        assert lines[lines.index(message) + 1].startswith(question)
    assert (done.returncode, done.stderr) == (1, "End of input: leaving the game.\n")


def test_classic_draws_the_prescribed_frame_after_every_move():
    done = piped("--game", "classic", "--strategy", "first", typed="x/10/5/1/3/7/")
    assert "| 1 | 2 | 3 |" in done.stdout
    frames = FRAME.findall(done.stdout)
    assert [9 - frame.count("   ") for frame in frames] == [1, 2, 3, 4, 5]
    assert frames[3] == (
        "+---+---+---+\n| 0 | 0 | X |\n"
        "+---+---+---+\n|   | X |   |\n"
        "+---+---+---+\n|   |   |   |\n"
        "+---+---+---+\n"
    )
    for message in ("not a whole number", "choose from 1 to 9", "already taken"):
        assert done.stdout.count(message) == 1
    assert done.stdout.endswith("You (X) win!\nWinning line: cells 3, 5, 7\n")


def test_in_classic_the_computer_is_zero_even_when_it_starts():
    done = piped("--game", "classic", "--first", "computer", typed=EVERY_CELL)
    first = FRAME.findall(done.stdout)[0]
    assert (first.count("0"), first.count("X")) == (1, 0)
    assert "You (X) win" not in done.stdout
    assert done.returncode == 0


def test_a_full_board_is_a_draw():
    done = piped("--game", "classic", "--two-players", typed="5/1/3/7/4/6/2/8/9/")
    assert done.stdout.endswith("It is a draw: the board is full.\n")


@pytest.mark.slow
def test_games_differ_unless_a_seed_is_given():
    def game(*options):
        return piped("--n", 9, "--color", "black", *options, typed="1 1/2 2/3 3/4 4/").stdout

    at_random, beginner = ("--strategy", "random"), ("--level", "beginner")
    assert game(*at_random) != game(*at_random)
    assert game(*beginner) != game(*beginner)
    assert game(*at_random, "--seed", 7) == game(*beginner, "--seed", 7)


def test_two_engines_play_each_other():
    done = piped("--n", 4, "--watch", "--depth", 0, *FIRST, "--engine", entrant("ugi-only"))
    assert re.findall(r"(\w+) plays", done.stdout)[:3] == ["White", "Black", "White"]
    assert "White wins!" in done.stdout


def test_an_engine_may_speak_only_ugi():
    engine = ("--engine", entrant("ugi-only", "strict"), "--protocol", "ugi")
    done = piped("--n", 4, "--color", "white", "--level", "hard", *engine, typed="4,4/" * 4)
    assert "You (White) win!" in done.stdout


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("--engine", "./missing", "--depth", 1), "no such program"),
        (("--engine", entrant("dies-at-start"), "--depth", 1), "cannot open weights.bin"),
        ((*FIRST, "--strategy", "tactics"), "no Strategy option"),
        (("--engine", entrant("no-openings"), "--depth", 1, "--from", "1,1"), "empty board"),
    ],
)
def test_an_engine_that_cannot_play_ends_the_game_with_one_line(arguments, cause):
    done = piped("--n", 4, "--color", "black", *arguments)
    assert done.returncode == 1
    assert cause in done.stderr
    assert done.stderr.count("\n") == 1


@pytest.mark.skipif(sys.platform == "win32", reason="sends SIGINT")
def test_ctrl_c_hurries_a_long_search_and_leaves_at_a_prompt():
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    command = [*COMMAND, "--n", "6", "--color", "black", "--depth", "100"]
    with subprocess.Popen(command, text=True, preexec_fn=hear_signals, **pipes) as game:
        try:
            assert game.stderr.readline().startswith("Thinking: depth")
            game.send_signal(signal.SIGINT)
            assert any(line.startswith("Computer plays") for line in game.stdout)
            assert any(line.startswith("Your move") for line in game.stdout)
            game.send_signal(signal.SIGINT)
            assert game.wait(PATIENCE) == 130
            assert game.stderr.read().endswith("\nInterrupted.\n")
        finally:
            game.kill()


@pytest.mark.slow
def test_the_locale_does_not_change_a_plain_dialogue_but_lang_does():
    assert piped(LANGUAGE="pt").stdout.startswith("What is n")
    assert piped("--lang", "pt").stdout.startswith("Qual é n")
    assert piped("--lang", "pt", PYTHONIOENCODING="ascii").stdout.startswith("Qual e n")
