"""Meeting each entrant once before any game, to learn what the event must allow for."""

from dataclasses import dataclass

from velha_gui.entrants.commands import is_adapted
from velha_gui.referee.config.event import Entrant
from velha_gui.referee.games.pool import POOL
from velha_protocol import EngineError, EngineProtocolError


@dataclass(frozen=True)
class Admission:
    name: str
    takes_openings: bool
    trouble: str | None = None
    """Why it did not start. It is tried again for its games."""
    refused_options: bool = False


def admit(run: str, timeout: float, entrant: Entrant) -> Admission:
    with POOL.seat(run, [entrant]) as (player,):
        try:
            POOL.start(player, timeout)
        except EngineError as error:
            refused = player.shook_hands and isinstance(error, EngineProtocolError)
            player.kill()
            player.close()
            trouble = player.complaint or str(error)
            # Once repaired, a console program must be able to play the same games again.
            return Admission(entrant.name, not is_adapted(entrant.command), trouble, refused)
        assert player.engine
        return Admission(entrant.name, player.engine.takes_openings)
