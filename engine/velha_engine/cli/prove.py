"""The `prove` command."""

from pathlib import Path
from typing import Any

import click

from velha_engine.cli.long_jobs import chosen_game, game_option, n_option, plain_errors
from velha_protocol import Game, Position
from velha_protocol.records import MAX_PROOF_BYTES, typed_position
from velha_protocol.text import printable


@click.command(context_settings={"show_default": True})
@click.argument("moves")
@click.option(
    "--out",
    required=True,
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="Folder for the tree and the proof; run again to resume.",
)
@n_option
@game_option
@click.option(
    "--leaf-nodes",
    default=10_000_000,
    type=click.IntRange(1, 10**12),
    help="About the most that the solver should need for one leaf.",
)
@click.option(
    "--hash",
    "megabytes",
    default=256,
    type=click.IntRange(1, 1 << 20),
    help="Megabytes for the hash table of each process.",
)
@click.option("--concurrency", type=click.IntRange(1, 4096), help="Jobs at a time.")
@click.option("--cluster", metavar="ADDRESS", help="Do the jobs on this Dask cluster.")
def prove(moves: str, out: Path, n: int | None, settings: str | None, **resources: Any) -> None:
    """Prove who wins after MOVES, and write DIR/proof.txt.

    \b
      velha-engine prove "" --n 3 --out three
      velha-referee verify three/proof.txt
    """
    start = _start(moves, chosen_game(n, settings), given=n is not None or settings is not None)
    with plain_errors():
        from velha_engine.cli.prove_progress import follow, spent
        from velha_engine.proving.journal import PROOF_FILE
        from velha_engine.proving.run import Run

        run = Run(start, **resources)
        proof = run.prove(out, follow)
        if (out / PROOF_FILE).stat().st_size > MAX_PROOF_BYTES:
            advice = "a run with more --leaf-nodes makes a shorter one"
            click.echo(f"The proof is above the size that `verify` reads: {advice}.", err=True)
        click.echo(f"{proof.claim}: proved with {spent(run)}.")
        click.echo(printable(str(out / PROOF_FILE)))


def _start(moves: str, game: Game, given: bool) -> Position:
    try:
        start = typed_position(moves, game)
        if start.start_fen:
            raise ValueError("give the moves, not the board: a proof starts from the empty board")
        if given and start.game != game:
            raise ValueError(f"they are for {start.game}, not for {game}")
        if start.is_over:
            raise ValueError(f"they end the game ({start.result}), so there is nothing to prove")
    except ValueError as error:
        raise click.BadParameter(str(error), param_hint="MOVES") from None
    return start
