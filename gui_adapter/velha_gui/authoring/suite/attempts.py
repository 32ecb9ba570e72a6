"""Putting problems to an engine, one after another, and adding up what came of them."""

from collections import Counter, defaultdict
from collections.abc import Callable, Generator, Iterable
from dataclasses import dataclass, field

from velha_gui.authoring.suite.problems import Problem, Verdict
from velha_protocol import Engine, EngineError, Limit, Move, Position, Score


@dataclass(frozen=True)
class Attempt:
    problem: Problem
    verdict: Verdict
    move: Move | None = None
    score: Score | None = None
    nodes: int = 0
    """As the engine counts them."""
    time: float = 0
    """Milliseconds from `go` to `bestmove` by our clock, so the same for every engine."""
    error: str | None = None


@dataclass
class Totals:
    verdicts: Counter[Verdict] = field(default_factory=Counter)
    nodes: int = 0
    time: float = 0

    @classmethod
    def of(cls, attempts: Iterable[Attempt]) -> "Totals":
        totals = cls()
        for attempt in attempts:
            totals.verdicts[attempt.verdict] += 1
            totals.nodes += attempt.nodes
            totals.time += attempt.time
        return totals

    @property
    def nps(self) -> int:
        return round(self.nodes * 1000 / self.time) if self.time else 0


def by_group(attempts: list[Attempt]) -> dict[int, Totals]:
    """The totals for each number of beads, the fullest boards first."""
    groups = defaultdict(list)
    for attempt in attempts:
        if attempt.problem.group is not None:
            groups[attempt.problem.group].append(attempt)
    return {group: Totals.of(groups[group]) for group in sorted(groups, reverse=True)}


def attempt_all(
    problems: Iterable[Problem], start: Callable[[], Engine], budget: Limit, timeout: float
) -> Generator[Attempt, None, None]:
    """An engine that fails on one problem is started afresh for the next."""
    engine = None
    try:
        for problem in problems:
            engine = engine or start()
            attempt = _attempt(problem, engine, budget, timeout)
            if attempt.verdict is Verdict.FAILED:
                engine.close()
                engine = None
            yield attempt
    finally:
        if engine:
            engine.close()


def _attempt(problem: Problem, engine: Engine, budget: Limit, timeout: float) -> Attempt:
    try:
        engine.new_game(problem.game)  # so that no problem gains from an earlier one
        result = engine.play(
            Position(problem.game, problem.moves), problem.limit(budget), timeout=timeout
        )
    except EngineError as error:
        return Attempt(problem, Verdict.FAILED, error=str(error))
    saw_every_ply = problem.plies is not None and result.info.plies >= problem.plies
    cut_short = budget != Limit() and not saw_every_ply
    verdict = problem.judge(result.move, result.score, cut_short=cut_short)
    return Attempt(problem, verdict, result.move, result.score, result.info.nodes, result.elapsed)
