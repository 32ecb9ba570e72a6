"""Whether the program looks as far ahead as it is told to, and no further.

Given depth D, it must find every win within 2D+1 plies, and avoid every loss within 2D that can
be avoided. The positions that tell most are those at the horizon, so we steer towards them.
"""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta

from velha_gui.classroom.marking.checks.blame import Blame, Topic, broken_off
from velha_gui.classroom.marking.checks.check import LUCK, Check, failed, unknown
from velha_gui.classroom.marking.checks.start import doubt_about
from velha_gui.classroom.marking.checks.tactics import Choice, Wins
from velha_gui.classroom.marking.marks import Evidence, Finding
from velha_gui.classroom.marking.playing.analyst import Analyst, plies_to_end
from velha_gui.classroom.marking.playing.exam import Exam
from velha_gui.classroom.marking.playing.horizon import Examiner, ThriftyExaminer, problem_in
from velha_gui.classroom.marking.playing.tasks import duty_in
from velha_gui.classroom.marking.playing.trial_game import TrialGame, Turn
from velha_gui.entrants.faults import Fault
from velha_gui.language import N_, Phrase
from velha_protocol import Move
from velha_protocol.rules import after, lines

MAX_DEPTH = 4

_ROUNDS = 6.0, 0, 60
_ROUNDS_IF_QUICK = 15.0, 0, 60
_ROUNDS_IF_UNTRIED = 20.0, 0, 20
_ROUNDS_IF_NEVER_WRONG = 30.0, 2, 80
_GAME_SECONDS = 15.0
_LONGEST_GAME = 40.0
"""Few positions of an opening tell anything, so a slow program is better tried in one game."""
_ENOUGH = 10
"""Positions at the horizon, of each kind."""
_LUCK_IF_SLOW = 0.25
"""At each depth. A search that is too shallow is also quicker, and so gets more tests."""
_FEWEST_IF_SLOW = 3
_LADDER_GAMES = 10

_MISS = {
    "win": N_(
        "At depth {depth} it can force a win in {plies} plies with {wanted}, but plays {played}."
    ),
    "loss": N_(
        "At depth {depth} it plays {played}, which loses in {plies} plies. {wanted} does not."
    ),
}


class _Test(NamedTuple):
    choice: Choice
    kind: Literal["win", "loss"]
    plies: int
    """Of the win, or of the loss that the program's move allows."""
    line: tuple[Move, ...]
    luck: float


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
        self._play_on(exam, lambda test: True)
        return []

    def judge(self, exam: Exam, own: list[TrialGame], blame: Blame) -> Finding:
        def counts(test: _Test) -> bool:
            return not (test.choice.is_missed and _needs_a_blind_line(test, blame))

        if not all(counts(test) for depth in self.depths for test in _tests(exam, depth, depth)):
            self._play_on(exam, counts)  # it had stopped at misses that do not count
        tests = {
            depth: list(filter(counts, _tests(exam, depth, depth))) for depth in sorted(self.depths)
        }
        misses = (
            test.choice.evidence(exam, _words_for(test), depth=depth, plies=test.plies)
            for depth in tests
            for test in tests[depth]
            if test.choice.is_missed
        )
        further = filter(None, [exam.once(ignores_the_depth) or exam.once(looks_further)])
        if finding := failed([*misses, *blame.breakdowns("depth")]):
            if doubt := doubt_about("depth", exam):
                return unknown(doubt, *finding.evidence)
            return Finding("fail", [*finding.evidence, *further])
        for depth in tests:
            if not _is_settled(tests[depth], 0):
                broken = [game for game in blame.broken if game.terms.depth == depth]
                words = N_("At depth {depth}, too few games reached a position that tries it.")
                return unknown(Phrase(words, {"depth": depth}), *map(broken_off, broken[:1]))
        count = sum(map(len, tests.values()))
        right = Phrase("It was right in every position tried: {count}.", {"count": count})
        return Finding("pass", [Evidence(right), *further])

    def _play_on(self, exam: Exam, counts: Callable[[_Test], bool]) -> None:
        """Add games until each depth has been tried enough, or the program has missed something."""
        for depth in sorted(set(self.depths)):
            examiner = ThriftyExaminer(exam.seat, exam.analyst, depth, seed=len(exam.games))
            for rounds, enough in (
                (_ROUNDS, _ENOUGH),
                (_ROUNDS_IF_QUICK, 1),
                (_ROUNDS_IF_UNTRIED, 0),
            ):
                if rounds is _ROUNDS_IF_QUICK and examiner.finds_it_slow:
                    continue
                for color in exam.rounds(*rounds):
                    tests = list(filter(counts, _tests(exam, depth, depth)))
                    if any(test.choice.is_missed for test in tests):
                        return
                    if _is_settled(tests, enough) or _is_too_slow(exam.games_at(depth)):
                        break
                    exam.play(exam.hurried(_LONGEST_GAME, examiner), color, depth=depth)


def unknown_depth(exam: Exam) -> Evidence | None:
    """If we give it no depth, though it may take one."""
    return None if exam.is_given_depth else doubt_about("depth", exam)


def looks_further(exam: Exam) -> Evidence | None:
    """By one move, which an evaluation that knows double threats does too."""
    words = N_(
        "It looks further than it is told, by its search or by its evaluation. At depth {depth} it "
        "was right in all {count} positions that need depth {needed}, such as this one."
    )
    if exam.once(unknown_depth):
        return None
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
    examiner = Examiner(exam.analyst, needed, seed=given)
    for rounds, enough in (_ROUNDS, _ENOUGH), (_ROUNDS_IF_NEVER_WRONG, _FEWEST_IF_SLOW):
        for color in exam.rounds(*rounds):
            tests = list(_tests(exam, given, needed))
            if any(test.choice.is_missed for test in tests):
                return None
            if _fewest_of_a_kind(tests) >= enough:
                break
            if not exam.play(exam.hurried(_GAME_SECONDS, examiner), color, depth=given).turns:
                return None
    tests = list(_tests(exam, given, needed))
    if any(test.choice.is_missed for test in tests):
        return None
    if _fewest_of_a_kind(tests) < _FEWEST_IF_SLOW:
        return None
    deeper = [test for test in tests if test.luck < 1]
    choice = next(test.choice for test in deeper if test.kind == "win")
    text = Phrase(words, {"depth": given, "count": len(deeper), "needed": needed})
    return choice.game.evidence(text, choice.turn)


def _tests(exam: Exam, given: int, depth: int) -> Iterator[_Test]:
    """The turns of its games at the depth `given` that have a wrong move within `depth`.

    Of its many games against the ladder, only the first few are analysed.
    """
    games = exam.games_at(given)
    on_the_ladder = [game for game in games if game.step][:_LADDER_GAMES]
    for game in (*on_the_ladder, *(game for game in games if not game.step)):
        yield from filter(None, (_test(exam.analyst, game, turn, depth) for turn in game.turns))


def _test(analyst: Analyst, game: TrialGame, turn: Turn, depth: int) -> _Test | None:
    right, is_a_win, luck = problem_in(turn.position, depth, analyst)
    if not right:
        return None
    horizon = 2 * depth + 1
    shown = analyst.ranking(turn.position, horizon)[right[0] if is_a_win else turn.move]
    plies = min(abs(plies_to_end(shown) or horizon), horizon)
    return _Test(Choice(game, turn, right), "win" if is_a_win else "loss", plies, shown.pv, luck)


def _words_for(miss: _Test) -> str:
    return Wins.miss if miss.plies == 1 else _MISS[miss.kind]


def _is_too_slow(games: list[TrialGame]) -> bool:
    return any(game.breakdown and game.breakdown.fault is Fault.TIME for game in games)


def _is_settled(tests: list[_Test], enough: int) -> bool:
    """With `enough`, wins and losses count apart: a search may be too short in only one."""
    lucks = [math.prod(test.luck for test in tests if test.kind == kind) for kind in _MISS]
    if not enough:
        return math.prod(lucks) < _LUCK_IF_SLOW
    return max(lucks) < LUCK and _fewest_of_a_kind(tests) >= enough


def _fewest_of_a_kind(tests: Iterable[_Test]) -> int:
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
