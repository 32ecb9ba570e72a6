"""Whether the program looks as far ahead as it is told to, and no further.

Given depth D, it must find every win within 2D+1 plies, and avoid every loss within 2D that can
be avoided. The positions that tell most are those at the horizon, so we steer towards them.
"""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from random import Random
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta

from velha_gui.classroom.marking.checks.blame import Blame, Topic, broken_off
from velha_gui.classroom.marking.checks.check import LUCK, Check, failed, unknown
from velha_gui.classroom.marking.checks.tactics import Choice, Wins
from velha_gui.classroom.marking.marks import Evidence, Finding
from velha_gui.classroom.marking.playing.analyst import Analyst, plies_to_end
from velha_gui.classroom.marking.playing.exam import Exam
from velha_gui.classroom.marking.playing.tasks import duty_in
from velha_gui.classroom.marking.playing.trial_game import TrialGame, Turn
from velha_gui.entrants.faults import Fault
from velha_gui.language import N_, Phrase
from velha_protocol import Move, Position
from velha_protocol.rules import after, lines

MAX_DEPTH = 4

_ROUNDS = 5.0, 1, 60
_ROUNDS_IF_UNTRIED = 20.0, 0, 20
_GAME_SECONDS = 15.0
_LONGEST_GAME = 40.0
"""Few positions of an opening tell anything, so a slow program is better tried in one game."""
_ENOUGH = 12
"""Positions at the horizon, of each kind."""
_GIFT = 0.4
"""How often we give the program a win when we can. The other games go on to try its defence."""
_CHOICES = 3
_MOVES_TO_TIME = 3
_SLOW_MOVE = 0.3
"""In seconds of CPU time."""
_ROUNDS_IF_NEVER_WRONG = 40.0, 2, 80
_FEWEST_IF_SLOW = 3

_MISS = {
    "win": N_(
        "At depth {depth} it can force a win in {plies} plies with {wanted}, but plays {played}."
    ),
    "loss": N_(
        "At depth {depth} it plays {played}, which loses in {plies} plies. {wanted} does not."
    ),
}


class _Problem(NamedTuple):
    right: list[Move]
    """Empty if no move is better than another."""
    is_a_win: bool
    luck: float


class _Test(NamedTuple):
    choice: Choice
    kind: Literal["win", "loss"]
    plies: int
    """Of the win, or of the loss that the program's move allows."""
    line: tuple[Move, ...]
    luck: float
    """The chance to be right for a program that sees one move less. 1 if that is enough here."""


class Depth(Check, frozen=True):
    title = N_("It looks as far ahead as it is told")

    depths: Annotated[
        tuple[Annotated[int, Meta(ge=0, le=MAX_DEPTH)], ...],
        Meta(min_length=1, extra={"needs": f"a list of numbers from 0 to {MAX_DEPTH}"}),
    ] = (1, 2)

    @property
    def topics(self) -> set[Topic]:
        return {"depth"}

    def play(self, exam: Exam) -> list[TrialGame]:
        exam.survey()
        own = [game for game in exam.plain_games if game.step is None]
        self._play_on(exam, own, lambda test: True)
        return own

    def judge(self, exam: Exam, own: list[TrialGame], blame: Blame) -> Finding:
        def counts(test: _Test) -> bool:
            return not (test.choice.is_missed and _needs_a_blind_line(test, blame))

        if not all(
            counts(test) for depth in self.depths for test in _tests(exam, own, depth, depth)
        ):
            self._play_on(exam, own, counts)  # it had stopped at misses that do not count
        tests = {
            depth: list(filter(counts, _tests(exam, own, depth, depth)))
            for depth in sorted(self.depths)
        }
        misses = (
            test.choice.evidence(exam, _words_for(test), depth=depth, plies=test.plies)
            for depth in tests
            for test in tests[depth]
            if test.choice.is_missed
        )
        further = filter(None, [exam.once(ignores_the_depth) or exam.once(looks_further)])
        if finding := failed([*misses, *blame.breakdowns("depth")]):
            return Finding("fail", [*finding.evidence, *further])
        for depth in tests:
            if not _is_settled(tests[depth], 0):
                broken = [game for game in blame.broken if game.terms.depth == depth]
                words = N_("At depth {depth}, too few games reached a position that tries it.")
                return unknown(Phrase(words, {"depth": depth}), *map(broken_off, broken[:1]))
        count = sum(map(len, tests.values()))
        right = Phrase("It was right in every position tried: {count}.", {"count": count})
        return Finding("pass", [Evidence(right), *further])

    def _play_on(self, exam: Exam, games: list[TrialGame], counts: Callable[[_Test], bool]) -> None:
        """Add games until each depth has been tried enough, or the program has missed something."""
        for depth in sorted(set(self.depths)):
            steerer = _Shortcuts(exam, depth, _Steerer(exam.analyst, depth, seed=len(games)))
            for rounds, enough in (_ROUNDS, _ENOUGH), (_ROUNDS_IF_UNTRIED, 0):
                for color in exam.rounds(*rounds):
                    tests = list(filter(counts, _tests(exam, games, depth, depth)))
                    if any(test.choice.is_missed for test in tests):
                        return
                    if _is_settled(tests, enough) or _is_too_slow(games, depth):
                        break
                    games.append(
                        exam.play(exam.hurried(_LONGEST_GAME, steerer), color, depth=depth)
                    )


def looks_further(exam: Exam) -> Evidence | None:
    """By one move, which an evaluation that knows double threats does too."""
    words = N_(
        "It looks further than it is told, by its search or by its evaluation. At depth {depth} it "
        "was right in all {count} positions that need depth {needed}, such as this one."
    )
    return _foresight(exam, exam.depth, exam.depth + 1, words)


def ignores_the_depth(exam: Exam) -> Evidence | None:
    """No evaluation makes up for two moves of depth."""
    words = N_(
        "It ignores the depth, and looks further than it is told. At depth {depth} it was right "
        "in all {count} positions that need depth {needed}, such as this one."
    )
    given = max(exam.depth - 1, 0)
    return exam.once(looks_further) and _foresight(exam, given, given + 2, words)


def _foresight(exam: Exam, given: int, needed: int, words: str) -> Evidence | None:
    """The evidence, if it is never wrong in positions that need more than the given depth."""
    opponent, tests = _Steerer(exam.analyst, needed, seed=given), list[_Test]()
    for color in exam.rounds(*_ROUNDS_IF_NEVER_WRONG):
        game = exam.play(exam.hurried(_GAME_SECONDS, opponent), color, depth=given)
        tests += _tests(exam, [game], given, needed)
        if any(test.choice.is_missed for test in tests) or not game.turns:
            return None
        if _fewest_of_a_kind(tests) >= _ENOUGH:
            break
    if _fewest_of_a_kind(tests) < _FEWEST_IF_SLOW:
        return None
    deeper = [test for test in tests if test.luck < 1]
    choice = next(test.choice for test in deeper if test.kind == "win")
    text = Phrase(words, {"depth": given, "count": len(deeper), "needed": needed})
    return choice.game.evidence(text, choice.turn)


class _Steerer:
    """Builds threats, and now and then allows a win that lies just within `depth`."""

    def __init__(self, analyst: Analyst, depth: int, seed: int) -> None:
        self._analyst, self._plies, self._rng = analyst, 2 * depth + 2, Random(seed)

    def __call__(self, position: Position) -> Move:
        ends = {
            move: plies_to_end(info)
            for move, info in self._analyst.ranking(position, self._plies).items()
        }
        gifts = [move for move, plies in ends.items() if plies == -self._plies]
        open_moves = [move for move, plies in ends.items() if plies is None]
        if gifts and (not open_moves or self._rng.random() < _GIFT):
            return self._rng.choice(gifts)
        best = next(iter(ends))
        if not open_moves or 0 < (ends[best] or 0) < self._plies - 1:  # it has made a mistake
            return best
        return self._rng.choice(open_moves[: _CHOICES if position.moves[2:] else None])


class _Shortcuts:
    """Against a slow program, each move counts. So we look for the most telling position."""

    def __init__(self, exam: Exam, depth: int, steerer: _Steerer) -> None:
        self._exam, self._depth, self._steerer = exam, depth, steerer
        self._luck, self._moves, self._started = 1.0, 0, exam.seat.cpu_seconds
        self._is_slow = False

    def __call__(self, position: Position) -> Move | None:
        self._moves += 1
        if self._moves == _MOVES_TO_TIME:
            self._is_slow = self._exam.seat.cpu_seconds > self._started + _SLOW_MOVE * self._moves
        if not self._is_slow:
            return self._steerer(position)
        if self._luck < LUCK:
            self._luck = 1.0  # in case another game is needed after all
            return None
        later = {move: after(position, move) for move in position.legal_moves()}
        lucks = {
            move: _problem(self._exam.analyst, each, self._depth).luck
            for move, each in later.items()
            if not each.is_over
        }
        best = min(lucks, key=lucks.__getitem__, default=None)
        if best is None or lucks[best] == 1:
            return self._steerer(position)
        self._luck *= lucks[best]
        return best


def _tests(exam: Exam, games: Iterable[TrialGame], given: int, depth: int) -> Iterator[_Test]:
    """The turns of its games at the depth `given` that have a wrong move within `depth`."""
    for game in (game for game in games if game.terms.depth == given):
        yield from filter(None, (_test(exam.analyst, game, turn, depth) for turn in game.turns))


def _test(analyst: Analyst, game: TrialGame, turn: Turn, depth: int) -> _Test | None:
    right, is_a_win, luck = _problem(analyst, turn.position, depth)
    if not right:
        return None
    horizon = 2 * depth + 1
    shown = analyst.ranking(turn.position, horizon)[right[0] if is_a_win else turn.move]
    plies = min(abs(plies_to_end(shown) or horizon), horizon)
    return _Test(Choice(game, turn, right), "win" if is_a_win else "loss", plies, shown.pv, luck)


def _problem(analyst: Analyst, position: Position, depth: int) -> _Problem:
    ranking, horizon = analyst.ranking(position, 2 * depth + 1), 2 * depth + 1
    ends = {move: plies_to_end(info) or math.inf for move, info in ranking.items()}
    wins = [move for move in ends if 0 < ends[move] <= horizon]
    right = wins or [move for move in ends if not -horizon < ends[move] < 0]
    if len(right) in (0, len(ends)):
        return _Problem([], False, 1)
    plausible = [move for move in ends if not 2 - horizon < ends[move] < 0]
    is_near = any(ends[move] < horizon for move in wins)
    return _Problem(right, bool(wins), 1 if is_near else len(right) / len(plausible))


def _words_for(miss: _Test) -> str:
    return Wins.miss if miss.plies == 1 else _MISS[miss.kind]


def _is_too_slow(games: list[TrialGame], depth: int) -> bool:
    breakdowns = (game.breakdown for game in games if game.terms.depth == depth)
    return any(each and each.fault is Fault.TIME for each in breakdowns)


def _is_settled(tests: list[_Test], enough: int) -> bool:
    return math.prod(test.luck for test in tests) < LUCK and _fewest_of_a_kind(tests) >= enough


def _fewest_of_a_kind(tests: list[_Test]) -> int:
    kinds = Counter(test.kind for test in tests if test.luck < 1)
    return min(kinds["win"], kinds["loss"])


def _needs_a_blind_line(test: _Test, blame: Blame) -> bool:
    """Whether a line that it does not know can be a threat in the play that it missed."""
    position = test.choice.turn.position
    game, later = position.game, after(position, *test.line)
    own_moves = max(2, (test.plies + 1) // 2)
    for line in filter(blame.is_blind_to, lines(game)):
        for beads, gaps in (position.beads, own_moves), (later.beads, 1):
            owners = [beads[cell] for cell in line if cell in beads]
            if len(set(owners)) == 1 and len(owners) >= game.k - gaps:
                return True
    duties = (duty_in(after(position, *test.line[:plies])) for plies in range(len(test.line)))
    return any(blame.is_blind_to(line) for duty in duties if duty for line in duty.lines.values())
