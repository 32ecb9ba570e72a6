"""What the commands for long jobs share: their options, and errors without a traceback."""

import contextlib
from collections.abc import Iterator

import click

from velha_protocol import Game
from velha_protocol.interrupts import INTERRUPTED, interrupted_once

n_option = click.option("--n", type=int, help="The size of the board.  [default: 4]")
game_option = click.option("--game", "settings", metavar="SETTINGS", help="Any other board.")


def chosen_game(n: int | None, settings: str | None) -> Game:
    if n is not None and settings is not None:
        raise click.UsageError("give --n or --game, not both")
    try:
        return Game.parse(settings or f"n={4 if n is None else n}")
    except ValueError as error:
        raise click.UsageError(str(error)) from error


@contextlib.contextmanager
def plain_errors() -> Iterator[None]:
    from velha_protocol.scheduler import ClusterError

    try:
        with interrupted_once():
            yield
    except ModuleNotFoundError as error:
        advice = 'install Velha with its training extra: pip install ".[train]"'
        raise click.ClickException(f"{error.name} is missing; {advice}") from error
    except (ValueError, OSError, ClusterError) as error:
        raise click.ClickException(str(error)) from error
    except KeyboardInterrupt:
        click.echo("\nInterrupted.", err=True)
        raise SystemExit(INTERRUPTED) from None
