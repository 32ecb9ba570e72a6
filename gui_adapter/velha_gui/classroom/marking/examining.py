"""Trying all of a rubric's requirements on one program."""

from contextlib import closing
from typing import NamedTuple

from velha_gui.classroom.marking.checks.blame import Blame, broken_off
from velha_gui.classroom.marking.checks.check import Check, unknown
from velha_gui.classroom.marking.marks import Finding
from velha_gui.classroom.marking.playing.exam import Exam
from velha_gui.entrants.blame import NotToBlame
from velha_gui.entrants.entrant import Entrant
from velha_gui.entrants.limits import Timeouts
from velha_gui.language import Phrase
from velha_protocol import EngineError, Game

_NO_DIALOGUE = Phrase("It is an engine or a function, so it has no dialogue with a person to try.")
_NO_MOVE = Phrase("It made no move in any game, so nothing could be tried.")


class Paper(NamedTuple):
    """All that decides what is found, beside the program. Points and titles do not."""

    checks: dict[str, Check]
    game: Game
    depth: int
    timeouts: Timeouts

    def examine(self, entrant: Entrant) -> dict[str, Finding]:
        """All the games are played first, because a flaw may show in another check's game."""
        if not entrant.program.plays(self.game):
            other_board = Phrase("It does not play {board}.", {"board": str(self.game)})
            return dict.fromkeys(self.checks, unknown(other_board))
        is_console = entrant.program.is_console
        checks = {
            k: each for k, each in self.checks.items() if is_console or not each.needs_console
        }
        try:
            with closing(Exam(entrant, self.game, self.depth, self.timeouts)) as exam:
                if broken := exam.failure_to_begin():
                    return dict.fromkeys(self.checks, unknown(_NO_MOVE, broken_off(broken)))
                in_order = sorted(checks, key=lambda key: not checks[key].plays_first)
                own = {key: checks[key].play(exam) for key in in_order}
                blame = Blame(exam, {topic for each in checks.values() for topic in each.topics})
                found = {key: each.judge(exam, own[key], blame) for key, each in checks.items()}
        except EngineError as error:  # the program's own errors never come this far
            raise NotToBlame.because(entrant.name, f"velha-engine failed: {error}") from None
        return {key: found.get(key) or unknown(_NO_DIALOGUE) for key in self.checks}
