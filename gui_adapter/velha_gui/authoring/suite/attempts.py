"""Gives an engine one problem after another, and adds up the results."""

from collections import Counter, defaultdict
from collections.abc import Generator, Iterable
from dataclasses import dataclass

from velha_gui.authoring.suite.problems import Problem, Verdict
from velha_gui.errors import Failure
from velha_gui.referee.config.settings import EventSettings
from velha_protocol import Engine, EngineError, Limit, Move, Position, Score


@dataclass(frozen=True)
class Attempt:
    problem: Problem
    verdict: Verdict
    move: Move | None = None
    score: Score | None = None
    nodes: int | None = None
    """As the engine counts them, if it does."""
    time: float = 0
    """Milliseconds from `go` to `bestmove` by our clock, so the same for every engine."""
    error: str | None = None


class Totals:
    def __init__(self, attempts: list[Attempt]) -> None:
        self.verdicts = Counter(attempt.verdict for attempt in attempts)
        good = (each for each in attempts if each.verdict in (Verdict.RIGHT, Verdict.PROVED))
        self.solved = sum(bool(each.score and each.score.outcome) for each in good)
        """The good answers that came with a proof."""
        counts = [attempt.nodes for attempt in attempts if attempt.nodes is not None]
        self.nodes = sum(counts) if counts else None
        self.time = sum(attempt.time for attempt in attempts)

    @property
    def nps(self) -> int | None:
        return (
            round(self.nodes * 1000 / self.time) if self.nodes is not None and self.time else None
        )


def by_group(attempts: list[Attempt]) -> dict[int, Totals]:
    """The totals for each number of beads, the fullest boards first."""
    groups = defaultdict(list)
    for attempt in attempts:
        if attempt.problem.group is not None:
            groups[attempt.problem.group].append(attempt)
    return {group: Totals(groups[group]) for group in sorted(groups, reverse=True)}


def attempt_all(
    problems: Iterable[Problem], command: tuple[str, ...], settings: EventSettings
) -> Generator[Attempt, None, None]:
    """An engine that fails on one problem is started afresh for the next."""
    budget = Limit(depth=settings.depth, nodes=settings.nodes, movetime=settings.movetime)
    timeout = budget.movetime / 1000 + settings.startup if budget.movetime else settings.move_cap
    engine = None
    try:
        for problem in problems:
            engine = engine or _start(command, settings)
            settings.check_board_options([problem.game])
            attempt = _attempt(problem, engine, budget, timeout)
            if attempt.verdict is Verdict.FAILED:
                engine.close()
                engine = None
            yield attempt
    finally:
        if engine:
            engine.close()


def _start(command: tuple[str, ...], settings: EventSettings) -> Engine:
    try:
        engine = Engine.open(
            command, options=settings.options, protocol=settings.protocol, timeout=settings.startup
        )
    except EngineError as error:
        raise Failure(str(error)) from None
    if not engine.takes_openings:
        engine.close()
        raise Failure("this engine plays only from the empty board, so it cannot run a suite")
    return engine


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
    nodes = result.info.nodes if result.info.nodes or result.info.plies else None
    return Attempt(problem, verdict, result.move, result.score, nodes, result.elapsed)
