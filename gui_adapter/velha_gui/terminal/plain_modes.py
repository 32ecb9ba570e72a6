"""What velha-play can do in plain text, each from the first word to the last."""

import sys
from dataclasses import dataclass

from rich.console import Console

from velha_gui.coach.puzzles.shelf import file_faults, puzzles_for
from velha_gui.game.engines import Engines, Loan
from velha_gui.game.session import Session, fresh_seed
from velha_gui.game.setup import Wishes, find_game, take_seats
from velha_gui.game.state import GameState
from velha_gui.game.storage import Autosave
from velha_gui.language import Language
from velha_gui.terminal import analysis, plain, puzzles, review
from velha_gui.terminal.drawing.theme import ASCII
from velha_gui.terminal.plain import Plain
from velha_protocol.rules import DEFAULT_GAME


@dataclass(frozen=True)
class PlainModes:
    """Programs drive these, so only a game that was resumed is saved."""

    engines: Engines
    tr: Language
    wishes: Wishes

    def play(self, seed: int | None, pause: float | None) -> None:
        dialogue = Plain(self.tr)
        origin = find_game(self.wishes, self.tr, dialogue)
        state, was_over = origin.state, origin.state.is_over
        take_seats(state, self.wishes, dialogue)
        if seed is None and _is_meant_to_vary(state):
            seed = fresh_seed()
        autosave = Autosave(origin.resumed) if origin.resumed else None
        with Loan(self.engines) as loan:
            session = Session(loan, state, self.tr, seed, autosave)
            session.start_opponents()
            for news in origin.news:
                dialogue.say(news)
            plain.play(dialogue, session, 0 if state.people else pause or 0)
            if was_over:
                console = Console(
                    force_terminal=False, width=plain.COLUMNS, markup=False, highlight=False
                )
                review.show(console, ASCII, session)

    def analyse(self) -> None:
        dialogue, wishes = Plain(self.tr), self.wishes
        origin = find_game(wishes, self.tr)
        for news in origin.news:
            dialogue.say(news)
        limit = wishes.strengths[0].limit if wishes.strengths else analysis.PIPED_LIMIT
        with Loan(self.engines) as loan:
            analysis.analyse(dialogue, loan, origin.state.position, wishes.program, limit)

    def puzzles(self) -> None:
        for fault in file_faults(self.tr):
            print(fault, file=sys.stderr)
        puzzles.solve(Plain(self.tr), puzzles_for(self.wishes.game or DEFAULT_GAME))


def _is_meant_to_vary(state: GameState) -> bool:
    """A plain game at a depth repeats itself, so that a script of moves keeps working."""
    strengths = [seat.strength for seat in state.seats.values() if seat]
    return any(each.level or each.skill or each.strategy == "random" for each in strengths)
