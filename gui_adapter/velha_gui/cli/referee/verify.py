"""The `verify` command."""

import random
from contextlib import closing
from pathlib import Path
from typing import Any

import click

from velha_gui.cli.referee import options
from velha_gui.entrants.entrant import Entrant
from velha_gui.errors import Failure
from velha_gui.proofs.certification import IS_COMPILED
from velha_gui.proofs.checker import MAX_CELLS, MAX_LINES, can_check
from velha_gui.proofs.coverage import GapError, Leaf, leaves_of
from velha_gui.proofs.journal import Journal
from velha_gui.proofs.leaves import solve_leaves
from velha_gui.referee.config.settings import EventSettings
from velha_gui.referee.director import event_errors
from velha_protocol import Game
from velha_protocol.records import Proof
from velha_protocol.rules import format_moves
from velha_protocol.text import printable


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option(
    "--engine",
    default="velha-engine",
    type=options.COMPLETED_AS_PATH,
    metavar="COMMAND",
    help="The engine that solves the leaves [velha-engine].",
)
@click.option("--certify", is_flag=True, help="Check the engine's whole proof of each leaf.")
@click.option("--sample", type=click.IntRange(min=0), metavar="N", help="Only N random leaves.")
@options.setting_options(
    seed="Seed of --sample [a new one].",
    concurrency="Leaves at a time [as many as fit; with another --engine, 1].",
    move_cap="Seconds to wait for a leaf [3600].",
    startup="Seconds for the engine to get ready [10].",
)
@click.option("--option", multiple=True, metavar="NAME=VALUE", help="Set it in the engine.")
@click.option("--cluster", metavar="ADDRESS", help="Solve the leaves on this Dask cluster.")
def verify(
    file: Path,
    engine: str,
    certify: bool,
    sample: int | None,
    cluster: str | None,
    **arguments: Any,
) -> None:
    """Check a proof that `velha-engine prove` wrote.

    Every defence must be covered, and every move legal. Then the engine solves each leaf again.
    With --certify it must also write a certificate, whose every step is checked. The exit status
    is 1 if the proof does not hold, and the first gap is named. After an interruption, the same
    command resumes.

    \b
    Examples:
      velha-referee verify three/proof.txt --certify
      velha-referee verify big/proof.txt --sample 100 --option Hash=1024
    """
    defaults = EventSettings(move_cap=3600, seed=random.randrange(10**6))
    given = defaults.overridden_by(options.given_settings(**arguments))
    program = options.entrant_from(engine).program
    solver = Entrant("the engine", program, options=tuple(given.options.items()))
    try:
        proof = Proof.read(file)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", error)
        raise Failure(f"cannot read {printable(str(file))}: {cause}") from None
    if certify:
        _require_checker(proof.start.game)
    moves = format_moves(proof.start.moves)
    start = f"after {moves}" if moves else "from the empty board"
    click.echo(f"Claim: {proof.claim} at {proof.start.game}, {start}.")
    try:
        leaves = leaves_of(proof)
        click.echo(f"Every defence is covered. Lines: {len(proof.steps):,}.")
        chosen = leaves
        if sample is not None and sample < len(leaves):
            chosen = sorted(random.Random(given.seed).sample(leaves, sample))
        if chosen is not leaves and chosen:
            click.echo(f"The sample has --seed {given.seed}.", err=True)
        nodes = _solve_again(proof, chosen, solver, given, cluster, certify) if chosen else 0
    except KeyboardInterrupt:
        seed = "" if sample is None else f", with --seed {given.seed}"
        raise KeyboardInterrupt(f"To resume, run the same command{seed}.") from None
    except GapError as gap:
        raise Failure(f"the proof does not hold: {gap}") from None
    checked = "certified" if certify else "solved again"
    click.echo(f"Leaves {checked}: {len(chosen):,} of {len(leaves):,}, in {nodes:,} nodes.")
    if chosen is leaves:
        click.echo("The proof holds.")
    else:
        click.echo(f"The proof holds as far as it was checked, with --seed {given.seed}.")


def _require_checker(game: Game) -> None:
    if not can_check(game):
        limit = f"at most {MAX_CELLS} cells and {MAX_LINES} lines"
        raise Failure(f"--certify is for boards of {limit}, and {game} has more")
    if not IS_COMPILED:
        advice = "install a C compiler, then install Velha again"
        click.echo(f"The checker is not compiled, and is very slow: {advice}.", err=True)


def _solve_again(
    proof: Proof,
    leaves: list[Leaf],
    solver: Entrant,
    given: EventSettings,
    cluster: str | None,
    certify: bool,
) -> int:
    """Return the nodes searched, those of an interrupted run included."""
    journal = Journal(proof, leaves, solver, certify)
    waiting = [leaf for leaf in leaves if leaf.line_number not in journal.nodes]
    if done := len(leaves) - len(waiting):
        click.echo(f"Leaves checked before the interruption: {done:,}.")
    with (
        event_errors(),
        closing(solve_leaves(proof, waiting, solver, given, cluster, certify)) as solved,
        options.progress(solved, len(waiting)) as shown,
    ):
        for leaf in shown:
            journal.add(leaf)
    journal.delete()
    return sum(journal.nodes.values())
