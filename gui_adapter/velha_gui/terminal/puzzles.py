"""Puzzles without a screen: solving them in plain lines, and making more."""

import sys
from functools import partial

from rich.console import Console
from rich.live import Live

from velha_gui.coach.puzzles.maker import Maker
from velha_gui.coach.puzzles.puzzle import GRADES, Puzzle
from velha_gui.coach.puzzles.shelf import Progress, all_puzzles, file_faults, own_file
from velha_gui.coach.puzzles.solving import Solving
from velha_gui.game.engines import Loan
from velha_gui.game.wording import Wording
from velha_gui.language import Language, Refusal
from velha_gui.terminal import answers, plain
from velha_gui.terminal.dialogue import move_question
from velha_gui.terminal.plain import Plain
from velha_protocol import Game, append_record
from velha_protocol.text import printable


def solve(dialogue: Plain, puzzles: list[Puzzle]) -> None:
    """Set each puzzle that is not solved yet."""
    progress, tr = Progress(), dialogue.tr
    for number, puzzle in enumerate(puzzles, 1):
        if progress.is_done(puzzle):
            continue
        solving = Solving(puzzle, progress, Wording.of(puzzle.position(), tr))
        title = tr("Puzzle {number} of {total}", number=number, total=len(puzzles))
        dialogue.say(f"\n{title}: {tr(GRADES[puzzle.grade])}. {solving.task()}")
        plain.introduce(dialogue, solving.words)
        while not solving.is_solved:
            understand = partial(answers.move, solving.words.state.position)
            said = solving.attempt(dialogue.ask(move_question(solving.words), understand))
            dialogue.say("\n".join([*said, "", plain.board(solving.words), ""]))
    dialogue.say(tr("Every puzzle is solved."))


def make(loan: Loan, tr: Language, game: Game, count: int, seed: int) -> None:
    """Add puzzles to the player's file for this board, each as soon as it is proved."""
    maker, path, made = Maker(loan, game, all_puzzles(), seed), own_file(game), 0
    path.parent.mkdir(parents=True, exist_ok=True)
    for fault in file_faults(tr):
        print(fault, file=sys.stderr)

    def progress() -> str:
        message = tr("Puzzles made: {made} of {count}. Games played: {games}.")
        return message.format(made=made, count=count, games=maker.games_played)

    console = Console(stderr=True, markup=False, highlight=False)
    try:
        with Live(console=console, get_renderable=progress):
            for puzzle in maker.puzzles(count):
                append_record(path, puzzle.record())
                made += 1
    finally:
        if not console.is_terminal:
            print(file=sys.stderr)
        if made:
            print(tr("Saved in {file}", file=printable(str(path))))
    if made < count:
        raise Refusal("The games on this board give no more puzzles that the solver can prove.")
