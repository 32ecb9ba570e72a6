"""Has engines solve a proof's leaves again or certify them, here or on a cluster."""

import os
from collections.abc import Generator, Iterable
from contextlib import suppress
from functools import partial
from typing import NamedTuple

import psutil

from velha_gui.entrants.entrant import Entrant
from velha_gui.errors import Failure
from velha_gui.proofs.certification import certify
from velha_gui.proofs.coverage import GapError, Leaf
from velha_gui.referee.config.settings import EventSettings
from velha_gui.referee.games.cluster import Requirements, prepare_worker
from velha_gui.referee.games.pool import POOL, new_run
from velha_protocol import Engine, EngineError, Game, Info, Position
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
    must_win: bool
    certifies: bool
    settings: EventSettings


def solve_leaves(
    proof: Proof,
    leaves: Iterable[Leaf],
    solver: Entrant,
    settings: EventSettings,
    cluster: str | None,
    certifies: bool,
) -> Generator[Confirmed, None, None]:
    """Yield each leaf when it is solved. Raises `GapError` at one with the wrong result."""
    concurrency = settings.concurrency or (
        None if cluster else _engines_that_fit(solver, certifies)
    )
    with Scheduler(concurrency, cluster) as scheduler, new_run(scheduler) as run:
        if cluster:
            scheduler.everywhere(prepare_worker, [Requirements.of(solver)])
        job = _Job(run, solver, proof.start.game, proof.winner is not None, certifies, settings)
        # In this order, a leaf is most like the one before it, whose lemmas it can use.
        ordered = sorted(leaves, key=lambda leaf: (len(leaf.moves) % 2, leaf.moves))
        for leaf, answer in scheduler.run(partial(_solve, job), ordered):
            yield _confirmed(job, leaf, answer)


def _engines_that_fit(solver: Entrant, certifies: bool) -> int:
    """As many as the cores allow, and half of the free memory. Another engine may need all."""
    if solver.program.command != ("velha-engine",):
        return 1
    numbers = {"threads": 1, "hash": 64}
    for name, value in solver.options:
        with suppress(ValueError):
            numbers[name.lower()] = max(1, int(value))
    megabytes = psutil.virtual_memory().available // 2**20
    tables = 2 if certifies else 1  # the checker has one too
    by_memory = megabytes // 2 // (tables * numbers["hash"] + _MEGABYTES_BESIDE_THE_TABLE)
    return max(1, min((os.cpu_count() or 1) // (1 if certifies else numbers["threads"]), by_memory))


def _solve(job: _Job, leaf: Leaf) -> tuple[Leaf, Info | str]:
    """The engine's answer, or why there is none. This runs on a worker."""
    with POOL.lend(job.run, [job.solver]) as [player]:
        try:
            engine = player.engine or _set_up(POOL.start(player, job.settings.startup), job)
            position = Position(job.game, leaf.moves)
            if job.certifies:
                return leaf, certify(engine, position, job.must_win, job.settings.move_cap)
            answer = engine.solve(position, exact=False, timeout=job.settings.move_cap)
            return leaf, Info(score=answer.score, nodes=answer.info.nodes, pv=(answer.move,))
        except EngineError as error:
            player.close()  # no other leaf may get it, half set up
            return leaf, str(error)


def _set_up(engine: Engine, job: _Job) -> Engine:
    """From its book an engine could answer a leaf with another proof, which nobody checked."""
    defaults = {"keephash": True} if job.certifies else {"book": False}
    for name, _ in job.solver.options:
        defaults.pop(name.lower(), None)
    engine.configure({n: defaults[n.lower()] for n in engine.options if n.lower() in defaults})
    return engine


def _confirmed(job: _Job, leaf: Leaf, answer: Info | str) -> Confirmed:
    where = f"line {leaf.line_number}, after {format_moves(leaf.moves)}"
    if isinstance(answer, str):
        raise Failure(f"the proof could not be checked: {where}: {answer}")
    if not job.certifies:
        outcome = answer.score.outcome if answer.score else None
        if outcome is None:
            raise Failure(f"the proof could not be checked: {where}: the engine proved nothing")
        if outcome == "win" or (job.must_win and outcome == "draw"):
            found = f"a {outcome} for {Position(job.game, leaf.moves).turn}, by {answer.pv[0]}"
            raise GapError(f"{where}: the engine finds {found}")
    return Confirmed(leaf.line_number, answer.nodes)
