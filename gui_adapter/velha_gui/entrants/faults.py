"""The ways in which an entrant forfeits, each with a code. Remedies follow from the code."""

import re
from enum import StrEnum

from velha_gui.entrants.blame import stop_if_ours
from velha_gui.entrants.entrant import Entrant
from velha_gui.results.played_game import PlayedGame
from velha_protocol import Color, EngineError, EngineStartError, Game
from velha_protocol.records import FORFEITS


class Fault(StrEnum):
    """Four codes are the same as a record's `reason`. Any other goes in its key `fault`."""

    WITHDRAWN = "withdrawn"
    CANNOT_START = "cannot-start"
    EXITS_AT_START = "exits-at-start"
    SILENT = "silent"
    NOT_READY = "not-ready"
    REFUSES = "refuses"
    WRONG_BOARD = "wrong-board"
    TIME = "time"
    CRASH = "crash"
    MEMORY = "memory"
    ILLEGAL = "illegal"
    PROTOCOL = "protocol"
    AMBIGUOUS_MOVE = "ambiguous-move"
    ENDLESS_PROMPT = "endless-prompt"
    NO_MOVE = "no-move"
    WRONG_DRAWING = "wrong-drawing"


_CODES = {fault.value: fault for fault in Fault}
_BEFORE_THE_GAME = {"time": Fault.NOT_READY, "protocol": Fault.REFUSES}


def diagnose(error: EngineError, entrant: Entrant, game: Game, reported: str) -> Fault:
    """The fault behind an error. `reported` is the code that the adapter sent, if any.

    Raises `Failure` if the error is not the entrant's.
    """
    stop_if_ours(error, entrant)
    if isinstance(error, EngineStartError):
        return Fault.WITHDRAWN if entrant.has_withdrawn else Fault.CANNOT_START
    if entrant.program.is_console and reported in _CODES:
        return Fault(reported)
    if error.was_silent and error.reason == "crash":
        return Fault.EXITS_AT_START
    if error.was_silent and error.reason == "time":
        return Fault.SILENT
    if not entrant.program.plays(game):
        return Fault.WRONG_BOARD
    return _from_reason(error.reason, is_playing=error.awaited == "bestmove")


def fault_in(game: PlayedGame, name: str) -> Fault | None:
    """The fault by which this player forfeited a recorded game, if it did."""
    reason = game.lost_by(name) or ""
    if reason not in FORFEITS:
        return None
    codes, color = game.record.extra.get("fault"), list(Color)[game.players.index(name)]
    code = codes.get(str(color)) if isinstance(codes, dict) else None
    return stored_fault(code, reason, game.detail)


def stored_fault(code: object, reason: str, detail: str) -> Fault:
    """The fault of a stored forfeit. PGN and the files of Velha 0.1 have no code for it."""
    if isinstance(code, str) and code in _CODES:
        return Fault(code)
    known = (fault for fault, start in _OLD_DETAILS.items() if re.match(start, detail))
    return next(known, None) or _from_reason(reason, is_playing=not _UNREADY.match(detail))


def _from_reason(reason: str, is_playing: bool) -> Fault:
    return Fault(reason) if is_playing else _BEFORE_THE_GAME.get(reason, Fault(reason))


def without_adapter_exit(detail: str) -> str:
    """A forfeit's detail without the adapter's exit status, which a student need not know."""
    return re.sub(f"{_EXIT}Error: (?=the program)", "", detail)


# How each `detail` begins in a file with no codes. A program's own words come later in it.
_EXIT = r"the engine exited with status 1 before '\w+': "
_ADAPTER_EXIT = f"{_EXIT}.*?Error: "  # after any prompts
_UNREADY = re.compile(r"no 'readyok'|not started|the engine refused")
_OLD_DETAILS = {
    Fault.WITHDRAWN: "not started: it has withdrawn",
    Fault.CANNOT_START: f"({_ADAPTER_EXIT})?(cannot start|the folder)",
    Fault.SILENT: r"no 'readyok' within \S+ s: the engine printed nothing",
    Fault.WRONG_BOARD: "the engine refused: the program plays only",
    Fault.MEMORY: "killed at",
    Fault.AMBIGUOUS_MOVE: f"{_ADAPTER_EXIT}the program could mean",
    Fault.ENDLESS_PROMPT: f"{_ADAPTER_EXIT}the program repeats its prompt",
    Fault.NO_MOVE: f"{_ADAPTER_EXIT}the program asks for input",
}
