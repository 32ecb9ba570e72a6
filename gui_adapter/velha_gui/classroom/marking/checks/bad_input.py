"""Bad input: the program must wait, on the same board, and then go on with a legal game."""

from collections.abc import Iterator
from functools import partial
from itertools import cycle, takewhile
from random import Random
from typing import Annotated

from msgspec import Meta

from velha_gui.authoring.check.sparring import sparring_move
from velha_gui.classroom.marking.checks.blame import Blame
from velha_gui.classroom.marking.checks.check import Check, passed, unknown
from velha_gui.classroom.marking.checks.mistakes import (
    RECOVERIES,
    Input,
    Mistake,
    Recovery,
    first_difference,
    mistakes,
    with_line,
)
from velha_gui.classroom.marking.marks import Finding
from velha_gui.classroom.marking.playing.analyst import plies_to_end
from velha_gui.classroom.marking.playing.exam import Exam
from velha_gui.classroom.marking.playing.explorer import MAX_CELLS
from velha_gui.classroom.marking.playing.opponents import Follower
from velha_gui.classroom.marking.playing.seat import Mistyped
from velha_gui.classroom.marking.playing.speech import words_in
from velha_gui.classroom.marking.playing.trial_game import TrialGame
from velha_gui.console.dialect import Dialect
from velha_gui.language import N_, Phrase
from velha_gui.validation import words_from
from velha_protocol import Color, Move, Position
from velha_protocol.rules import after

_TIMES = (1, 2)
"""How often we mistype at one turn, and at the next: `if` in place of `while` allows only one."""
_MOVES_AFTERWARDS = 2
_PLIES_OF_CAUTION = 6
_QUICK_ENDS = 1, *range(-_PLIES_OF_CAUTION, 0)
_TRIES = 16
"""Games for one mistake, since another flaw may end most of them too soon."""
_Line = Annotated[str, Meta(max_length=200, pattern=r"^[^\x00-\x1f\x7f]*\Z")]


class BadInput(Check, frozen=True):
    title = N_("It asks again after bad input")
    needs_console = True

    inputs: Annotated[tuple[Input, ...], words_from(Input)] = ()
    lines: Annotated[
        tuple[_Line, ...], Meta(max_length=50, extra={"needs": "a list of up to 50 short lines"})
    ] = ()

    def __post_init__(self) -> None:
        if not (self.inputs or self.lines):
            raise ValueError('it needs inputs, as in inputs = ["word"], or lines')

    def judge(self, exam: Exam, own: list[TrialGame], blame: Blame) -> Finding:
        assert exam.dialect
        typist, typed, is_complete = _Typist(exam, exam.dialect, blame), [], True
        colors = cycle(reversed(exam.quick_colors))
        for mistake in self._mistakes(exam.dialect, Position(exam.game)):
            if not (result := typist.try_out(mistake, next(colors))):
                is_complete = False
                continue
            game, bad, is_refused = result
            if not is_refused and game.breakdown:
                words = N_('After "{typed}", it does not ask again and play on: {detail}.')
                fields = {"typed": bad, "detail": game.breakdown.detail}
                return Finding("fail", [game.evidence(Phrase(words, fields))])
            typed.append(f'"{bad}"')
        if not (is_complete and typed):
            return unknown(Phrase("No game went on for long enough to try this."))
        words = N_("It asked again, and played on, after each of {typed}.")
        return passed(Phrase(words, {"typed": ", ".join(dict.fromkeys(typed))}))

    def _mistakes(self, dialect: Dialect, position: Position) -> Iterator[Mistake]:
        for kind in self.inputs:
            yield from mistakes(kind, dialect, position)
        for text in self.lines:
            yield partial(with_line, dialect, len(dialect.move) - 1, text)


class _Opponent:
    """Plays for a long game, and mistypes at its first chances."""

    def __init__(self, exam: Exam, mistake: Mistake, recovery: Recovery, seed: int) -> None:
        assert exam.dialect
        self._dialect, self._analyst = exam.dialect, exam.analyst
        self._mistake, self._recovery = mistake, recovery
        self._rng, self._times, self._left = Random(seed), list(_TIMES), _MOVES_AFTERWARDS
        self.bad: list[str] = []
        """What it mistyped last."""
        self.first_bad_line = 0

    def __call__(self, position: Position) -> Move | Mistyped | None:
        move = sparring_move(position, self._rng)
        if not self._times:
            self._left -= 1
            is_small, free = position.game.cells <= MAX_CELLS, position.legal_moves()
            return move if (len(free) > 2 if is_small else self._left >= 0) else None
        if not (bad := self._mistake(position, move)):
            return self._filling_move(position) or move
        if after(position, move).is_over:
            return move
        self.bad, good = bad, self._dialect.lines_for(position.game, [*position.moves, move])
        self.first_bad_line = first_difference(bad, good)
        return Mistyped(move, self._recovery.lines(bad, good, self._times.pop(0)))

    def _filling_move(self, position: Position) -> Move | None:
        """Towards a full peg, but without losing first."""
        if position.game.height == 1:
            return None
        ranking = self._analyst.ranking(position, _PLIES_OF_CAUTION)
        moves = [move for move in ranking if plies_to_end(ranking[move]) not in _QUICK_ENDS]
        self._rng.shuffle(moves)
        return max(moves, key=lambda move: len(position.peg(move)), default=None)


class _Typist:
    def __init__(self, exam: Exam, dialect: Dialect, blame: Blame) -> None:
        self._exam, self._dialect, self._blame = exam, dialect, blame
        self._recoveries = list(RECOVERIES)

    def try_out(self, mistake: Mistake, color: Color) -> tuple[TrialGame, str, bool] | None:
        """A game, what was mistyped in it, and whether the program did right. None if untried."""
        for seed in range(_TRIES):
            failures: list[tuple[TrialGame, str, bool]] = []
            for recovery in self._different_recoveries():
                opponent = _Opponent(self._exam, mistake, recovery, seed)
                game = self._exam.play(opponent, color)
                bad = '", "'.join(opponent.bad)
                if not game.typed or self._breaks_anyway(game):
                    break
                if not self._has_failed(game) or _has_quit(game, opponent.bad):
                    self._recoveries.sort(key=recovery.__ne__)
                    return game, bad, True
                failures.append((game, bad, False))
                if game.lines_typed <= opponent.first_bad_line + 1:  # the same for each recovery
                    return failures[-1]
                if recovery.extra == "nothing" and _has_asked_again(game, opponent.bad):
                    return failures[-1]  # it wants no extra line, and one could hide the flaw
            else:
                return max(failures, key=lambda each: len(each[0].position.moves))
        return None

    def _different_recoveries(self) -> list[Recovery]:
        """A move of one line is typed in the same way by several."""
        is_simple = len(self._dialect.move) == 1
        return [each for each in self._recoveries if not (is_simple and each.stops_at_once)]

    def _has_failed(self, game: TrialGame) -> bool:
        """A later breakdown counts only if it never has one without bad input."""
        is_at_once = len(game.position.moves) - 1 in game.typed
        return bool(game.breakdown) and (is_at_once or not self._blame.broken)

    def _breaks_anyway(self, game: TrialGame) -> bool:
        if not (self._blame.broken and self._has_failed(game)):
            return False
        control = self._exam.seat.play(game.terms, Follower(game.position.moves, {}))
        return bool(control.breakdown)


def _has_asked_again(game: TrialGame, bad: list[str]) -> bool:
    """Whether it answered our first bad move, of one line, with the same prompt as before."""
    before = [turn for turn in game.turns if len(turn.position.moves) < min(game.typed)]
    at = before[-1].dialogue_lines if before else len(game.start)
    answer = list(takewhile(lambda line: not line.startswith(">"), game.dialogue[at + 1 :]))
    prompt = words_in(game.dialogue[at - 1])
    return len(bad) == 1 and bool(prompt and answer) and words_in(answer[-1]) == prompt


def _has_quit(game: TrialGame, bad: list[str]) -> bool:
    """Whether we typed a number that it offers, as in `0 to quit`, and it left."""
    lines = game.opening if bad[0] in ("0", "-1") else game.opening[-1:]
    offered = {word.strip("()[]'\":=,.") for line in lines for word in line.split()}
    is_offered = len(bad) == 1 and bad[0].lstrip("-").isdigit() and bad[0] in offered
    return bool(game.breakdown and game.breakdown.has_stopped and is_offered)
