"""Starting each entrant once before any game, to learn what the event must allow for."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from msgspec import Struct

from velha_gui.entrants.entrant import Entrant
from velha_gui.referee.games.pool import POOL
from velha_gui.referee.games.running import RunningEntrant
from velha_protocol import EngineError, EngineProtocolError


class Startup(Struct, frozen=True):
    name: str
    takes_openings: bool
    error: str | None = None
    """Why it did not start. It is tried again for its games."""
    refused_options: bool = False


def try_starting(run: str, timeout: float, pair: Sequence[Entrant]) -> list[Startup]:
    """Start two entrants at a time, because the pool has room for two engines for each game."""
    with POOL.lend(run, pair) as players, ThreadPoolExecutor() as threads:
        return list(threads.map(partial(_start, timeout), players))


def _start(timeout: float, player: RunningEntrant) -> Startup:
    entrant = player.entrant
    try:
        return Startup(entrant.name, POOL.start(player, timeout).takes_openings)
    except EngineError as error:
        refused = player.shook_hands and isinstance(error, EngineProtocolError)
        player.kill()
        player.close()
        # Even a broken console program gets no openings, so that it can replay its games later.
        takes_openings = not entrant.program.is_console
        return Startup(entrant.name, takes_openings, player.over_memory or str(error), refused)
