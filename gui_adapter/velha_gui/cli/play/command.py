"""The command line of velha-play."""

import sys
from pathlib import Path
from typing import Any

import click

from velha_gui.cli.play import process
from velha_gui.cli.play.options import COLOR, GAME, Command, number, play_options, with_start
from velha_gui.coach.themes import MISTAKES, PUZZLE_THEMES
from velha_gui.game.engines import EnginePool, Lease
from velha_gui.game.setup import MAX_SEED
from velha_gui.game.state import PROTOCOLS
from velha_gui.game.strength import MAX_DEPTH, MAX_SKILL, PRESETS, STRATEGIES
from velha_gui.language import LANGUAGES, Language, locale_language
from velha_protocol.messages import MAX_MILLISECONDS, MAX_NODES
from velha_protocol.rules import MAX_SIZE
from velha_protocol.version import VERSION

_EXAMPLES = """\b
Examples:
  velha-play                                asks n, your colour and the depth
  velha-play --web                          play and learn in a browser
  velha-play --n 4 --color white --skill 5
  velha-play --n 4 --color pretas --depth 2 --lang pt
  velha-play --game classic --strategy tactics --first computer
  velha-play --n 4 --watch --level hard --level expert
  velha-play --resume
  velha-play --lessons
  velha-play --puzzles --theme stacked
  velha-play --load game.pgn
  velha-play --analyse "(1,1) (4,4) (1,4)"

\b
Shell completion (or zsh_source, fish_source):
  eval "$(_VELHA_PLAY_COMPLETE=bash_source velha-play)"
"""


def _choice(*words: str) -> Any:
    return click.Choice(words, case_sensitive=False)


@click.command(
    cls=Command, epilog=_EXAMPLES, context_settings={"help_option_names": ["-h", "--help"]}
)
@click.option("--n", type=number(1, MAX_SIZE), help="N x N pegs of N beads, from 1 to 16.")
@click.option("--game", type=GAME, help='classic, connect4 or "width=W length=L height=H k=K".')
@click.option("--color", "--colour", type=COLOR, help="Yours: white or black. White starts.")
@click.option("--first", type=_choice("human", "computer"), help="Who starts.")
@click.option(
    "--skill",
    type=number(1, MAX_SKILL),
    multiple=True,
    help="The computer's step on the ladder, from 1 to 20.",
)
@click.option("--level", type=_choice(*PRESETS), multiple=True, help="A named opponent.")
@click.option("--depth", type=number(0, MAX_DEPTH), metavar="D", help="Replies looked at.")
@click.option("--movetime", type=number(0, MAX_MILLISECONDS), metavar="MS", help="Time a move.")
@click.option("--nodes", type=number(0, MAX_NODES), help="Positions a move.")
@click.option("--strategy", type=_choice(*STRATEGIES), help="How the computer chooses.")
@click.option("--seed", type=number(0, MAX_SEED), help="Repeat its choices.")
@click.option(
    "--engine", multiple=True, metavar="COMMAND", help="Another engine; it may speak UGI."
)
@click.option(
    "--protocol", type=_choice(*PROTOCOLS), help="What --engine speaks; else it is found out."
)
@click.option("--two-players", is_flag=True, help="Two people play each other.")
@click.option(
    "--watch",
    is_flag=True,
    help="Two engines play. Give a skill, level or engine once, or for White and then for Black.",
)
@click.option("--pause", type=number(0, 60_000), metavar="MS", help="Wait between watched moves.")
@click.option("--resume", is_flag=True, help="Continue an unfinished game.")
@click.option("--from", "start", metavar="MOVES|FEN", help="Start at this position.")
@click.option(
    "--load",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="Continue or review a record, a PGN file or a list of moves.",
)
@click.option("--number", type=number(1, 10**9), help="Which game of that file; else the last.")
@click.option(
    "--analyse",
    "--analyze",
    is_flag=False,
    flag_value="",
    metavar="[MOVES|FEN]",
    help="Score every move of this position, or of that of --load or --resume.",
)
@click.option("--lessons", is_flag=True, help="Learn the game, from its rules to its strategy.")
@click.option("--puzzles", is_flag=True, help="Find the move that wins.")
@click.option(
    "--theme",
    type=_choice(*PUZZLE_THEMES, MISTAKES),
    help="Only the puzzles with this theme, or the mistakes of your reviewed games.",
)
@click.option(
    "--make-puzzles",
    type=number(1, 100_000),
    metavar="COUNT",
    help="Add this many puzzles for this board.",
)
@click.option("--web", is_flag=True, help="Serve the game to a browser on this computer.")
@click.option("--port", type=number(0, 65535), help="For --web; 0 takes any free one.")
@click.option("--no-browser", is_flag=True, help="With --web, only print the address.")
@click.option("--lang", type=_choice(*LANGUAGES), help="The language; else that of the locale.")
@click.option("--plain", is_flag=True, help="Plain lines even on a terminal, as when piped.")
@click.version_option(VERSION, prog_name="velha-play")
def main(**given: Any) -> None:
    """Play jogo da velha 3D (Score Four) or tic-tac-toe, learn it, or analyse a position.

    What the options leave open is asked. During a game on a terminal, type 'help'.
    """
    options = play_options(given)
    process.prepare()
    on_screen = not given["plain"] and sys.stdin.isatty() and sys.stdout.isatty()
    tr = Language(options.language or (locale_language() if on_screen else "en"))
    with process.errors_as_messages(tr, on_screen, status=click.UsageError.exit_code):
        options = with_start(options, given)
    # Import only the front end that is used: all of them together would triple the start-up time.
    with process.errors_as_messages(tr, on_screen), EnginePool() as engines:
        if given["web"]:
            from velha_gui.web.server import serve

            serve(engines, tr, options, given["port"], opens_browser=not given["no_browser"])
        elif given["make_puzzles"]:
            from velha_gui.cli.play.make_puzzles import make_puzzles

            with Lease(engines) as lease:
                make_puzzles(lease, tr, options, given["make_puzzles"])
        elif on_screen:
            from velha_gui.terminal.screen import modes as screen

            screen.run(engines, tr, options)
        else:
            from velha_gui.terminal.plain import modes as plain

            plain.run(engines, tr, options)
