"""Has engines solve a proof's leaves again, here or on a cluster."""

import os
from collections.abc import Generator, Iterable
from contextlib import suppress
from functools import partial
from typing import NamedTuple

import psutil

from velha_gui.entrants.entrant import Entrant
from velha_gui.errors import Failure
from velha_gui.proofs.coverage import GapError, Leaf
from velha_gui.referee.config.settings import EventSettings
from velha_gui.referee.games.cluster import Requirements, prepare_worker
from velha_gui.referee.games.pool import POOL, new_run
from velha_protocol import Engine, EngineError, Game, PlayResult, Position
from velha_protocol.records import Proof
from velha_protocol.rules import format_moves
from velha_protocol.scheduler import Scheduler

_MEGABYTES_BESIDE_THE_TABLE = 100


class Confirmed(NamedTuple):
    line_number: int
    nodes: int


class _Job(NamedTuple):
    """What is the same for every leaf."""

    run: str
    solver: Entrant
    game: Game
    settings: EventSettings


def solve_leaves(
    proof: Proof,
    leaves: Iterable[Leaf],
    solver: Entrant,
    settings: EventSettings,
    cluster: str | None,
) -> Generator[Confirmed, None, None]:
    """Yield each leaf when it is solved. Raises `GapError` at one with the wrong result."""
    concurrency = settings.concurrency or (None if cluster else _engines_that_fit(solver))
    with Scheduler(concurrency, cluster) as scheduler, new_run(scheduler) as run:
        if cluster:
            scheduler.everywhere(prepare_worker, [Requirements.of(solver)])
        job = _Job(run, solver, proof.start.game, settings)
        for leaf, answer in scheduler.run(partial(_solve, job), leaves):
            yield _confirmed(proof, leaf, answer)


def _engines_that_fit(solver: Entrant) -> int:
    """As many as the cores allow, and half of the free memory. Another engine may need all."""
    if solver.program.command != ("velha-engine",):
        return 1
    numbers = {"threads": 1, "hash": 64}
    for name, value in solver.options:
        with suppress(ValueError):
            numbers[name.lower()] = max(1, int(value))
    megabytes = psutil.virtual_memory().available // 2**20
    by_memory = megabytes // 2 // (numbers["hash"] + _MEGABYTES_BESIDE_THE_TABLE)
    return max(1, min((os.cpu_count() or 1) // numbers["threads"], by_memory))


def _solve(job: _Job, leaf: Leaf) -> tuple[Leaf, PlayResult | str]:
    """The engine's answer, or why there is none. This runs on a worker."""
    with POOL.lend(job.run, [job.solver]) as [player]:
        try:
            engine = player.engine or _without_book(POOL.start(player, job.settings.startup), job)
            position = Position(job.game, leaf.moves)
            return leaf, engine.solve(position, exact=False, timeout=job.settings.move_cap)
        except EngineError as error:
            player.close()  # no other leaf may get it, half set up
            return leaf, str(error)


def _without_book(engine: Engine, job: _Job) -> Engine:
    """From its book an engine could answer a leaf with another proof, which nobody checked."""
    if not any(name.lower() == "book" for name, _ in job.solver.options):
        engine.configure({name: False for name in engine.options if name.lower() == "book"})
    return engine


def _confirmed(proof: Proof, leaf: Leaf, answer: PlayResult | str) -> Confirmed:
    where = f"line {leaf.line_number}, after {format_moves(leaf.moves)}"
    if isinstance(answer, str) or not (answer.score and answer.score.outcome):
        cause = answer if isinstance(answer, str) else "the engine proved nothing"
        raise Failure(f"the proof could not be checked: {where}: {cause}")
    outcome, defender = answer.score.outcome, Position(proof.start.game, leaf.moves).turn
    if outcome not in (("loss",) if proof.winner else ("loss", "draw")):
        raise GapError(f"{where}: the engine finds a {outcome} for {defender}, by {answer.move}")
    return Confirmed(leaf.line_number, answer.info.nodes)
