"""Starting each entrant once before any game, to learn what the event must allow for."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from msgspec import Struct

from velha_gui.entrants.blame import stop_if_ours
from velha_gui.entrants.entrant import Entrant
from velha_gui.referee.games.pool import POOL
from velha_gui.referee.games.running import RunningEntrant
from velha_protocol import EngineError, EngineProtocolError, Game


class Startup(Struct, frozen=True):
    name: str
    takes_openings: bool
    error: str | None = None
    """Why it did not start. It is tried again for its games."""
    refused_options: bool = False


def try_starting(
    run: str, timeout: float, boards: Sequence[Game], pair: Sequence[Entrant]
) -> list[Startup]:
    """Start two side by side. One that fails is tried again alone, in case they clash."""
    with POOL.lend(run, pair) as players, ThreadPoolExecutor() as threads:
        first = list(threads.map(partial(_start, timeout, boards, is_alone=False), players))
        tries = zip(first, players, strict=True)
        return [_start(timeout, boards, player) if each.error else each for each, player in tries]


def _start(
    timeout: float, boards: Sequence[Game], player: RunningEntrant, is_alone: bool = True
) -> Startup:
    entrant = player.entrant
    try:
        engine = POOL.start(player, timeout, is_alone=is_alone)
        if entrant.options or "--option" in " ".join(entrant.program.command):
            for game in () if entrant.program.is_console else boards:
                engine.new_game(game)  # an option, such as a network, may not fit this board
        return Startup(entrant.name, engine.takes_openings)
    except EngineError as error:
        refused = player.shook_hands and isinstance(error, EngineProtocolError)
        player.kill()
        player.close()
        if is_alone and not player.over_memory:
            stop_if_ours(error, entrant)
        # Even a broken console program gets no openings, so that it can replay its games later.
        takes_openings = not entrant.program.is_console
        cause = player.over_memory or str(error)
        if entrant.is_in_sandbox and not entrant.view.folder and error.exit_status is not None:
            cause += f". {entrant.view}"
        return Startup(entrant.name, takes_openings, cause, refused)
