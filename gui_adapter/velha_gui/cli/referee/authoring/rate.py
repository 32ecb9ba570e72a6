"""The `rate` command."""

from collections.abc import Iterator
from contextlib import closing
from typing import Any

import click
import msgspec

from velha_gui.authoring.rate import Rater, Rating
from velha_gui.cli.referee import options
from velha_gui.referee.config.settings import LIMITS, EventSettings
from velha_gui.referee.director import event_errors
from velha_protocol.ladder import MAX_SKILL
from velha_protocol.text import printable

_GAMES_PER_REPORT = 10
_OFF_THE_LADDER = {
    "below": "Below the ladder: it is weaker than skill 1",
    "above": f"Above the ladder: it is stronger than skill {MAX_SKILL}",
}


@click.command()
@click.argument("engine", type=options.COMPLETED_AS_PATH)
@options.setting_options(
    *("n", "game", *LIMITS, "games", "seed", "concurrency"),
    *("memory", "protocol", "margin", "move_cap", "startup", "sandbox"),
    movetime="Milliseconds a move [100 if no limit is given].",
    games="Games to play [until the skill is known to about half a step].",
    seed="Seed of the openings and of the opponents' choices [0].",
    concurrency="Games at a time [1].",
    sandbox="Give the engine only the files that its command names, and no network [off].",
)
@click.option("--option", multiple=True, metavar="NAME=VALUE", help="Set it in the engine.")
@click.option("--json", "as_json", is_flag=True, help="Print the rating as JSON.")
def rate(engine: str, as_json: bool, **texts: Any) -> None:
    """Find an engine's skill, from 1 to 20, by games against the ladder.

    Each pair of games is against the skill that is nearest to the engine's results so far. The
    limits are for your engine only. The exit status is 1 if it forfeits most of its games.

    \b
    Examples:
      velha-referee rate "python bot.py"
      velha-referee rate ./bot --n 5 --depth 1 --option Threat=40 --json
    """
    settings = EventSettings(movetime=100).overridden_by(options.given_settings(**texts))
    rater = Rater(options.entrant_from(engine), settings)
    try:
        with event_errors(), closing(rater.run()) as ratings:
            for so_far in ratings:
                if so_far.games % _GAMES_PER_REPORT == 0:
                    click.echo(f"{so_far.games} games: {_estimate(so_far)}", err=True)
    except KeyboardInterrupt:
        if (so_far := rater.rating()).games:
            raise KeyboardInterrupt(_headline(so_far)) from None
        raise
    rating = rater.rating()
    click.echo(msgspec.json.format(msgspec.json.encode(rating)) if as_json else _text(rating))


def _text(rating: Rating) -> str:
    return "\n".join([*_table(rating), "", *_notes(rating), _headline(rating)])


def _table(rating: Rating) -> Iterator[str]:
    yield "opponent  wins  draws  losses"
    for each in rating.opponents:
        yield f"skill {each.skill:<2}  {each.wins:4}  {each.draws:5}  {each.losses:6}"


def _notes(rating: Rating) -> Iterator[str]:
    if rating.repeats:
        yield f"Repeated games, which make the rating less sure than it looks: {rating.repeats}."
    if rating.forfeits:
        first = printable(rating.forfeits[0])
        yield f"Forfeits, counted as losses: {len(rating.forfeits)}. The first: {first}"


def _headline(rating: Rating) -> str:
    verdict = _OFF_THE_LADDER.get(rating.place) or _estimate(rating).capitalize()
    return f"{verdict}, from {rating.games} games of {rating.game} at {rating.limits}."


def _estimate(rating: Rating) -> str:
    return f"skill {rating.skill} (95% interval: {rating.low} to {rating.high})"
