"""`--make-puzzles`, with its progress display."""

import sys

from rich.console import Console
from rich.live import Live

from velha_gui.coach.puzzles.collection import add_puzzle, all_puzzles, file_warnings, player_file
from velha_gui.coach.puzzles.generator import PuzzleGenerator
from velha_gui.game.engines import Lease
from velha_gui.game.setup import PlayOptions
from velha_gui.language import Language, Refusal
from velha_protocol.rules import DEFAULT_GAME
from velha_protocol.text import printable


def make_puzzles(lease: Lease, tr: Language, options: PlayOptions, count: int) -> None:
    """Add puzzles to the player's file for this board, each as soon as it is proved."""
    game, made = options.game or DEFAULT_GAME, 0
    generator = PuzzleGenerator(lease, game, all_puzzles(), options.seed_or_random())
    for warning in file_warnings(tr):
        print(warning, file=sys.stderr)

    def progress() -> str:
        message = tr("Puzzles made: {made} of {count}. Games played: {games}.")
        return message.format(made=made, count=count, games=generator.games_played)

    console = Console(stderr=True, markup=False, highlight=False)
    try:
        with Live(console=console, get_renderable=progress):
            for puzzle in generator.puzzles(count):
                add_puzzle(puzzle)
                made += 1
    finally:
        if not console.is_terminal:
            print(file=sys.stderr)
        if made:
            print(tr("Saved in {file}", file=printable(str(player_file(game)))))
    if made < count:
        raise Refusal("The games on this board give no more puzzles that the solver can prove.")
