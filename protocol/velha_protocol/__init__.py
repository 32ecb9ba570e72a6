"""Velha's Python API: the rules, game records, a client for engines, and a loop to be one.

`__all__` is all that is promised to users. The modules and folders behind it are internal: each
folder's `__init__` imports what Velha's other packages may use of it.
"""

from importlib import import_module

# Importing `typing` takes time, and Ctrl-C gives a traceback until `launcher` has loaded.
TYPE_CHECKING = False

__all__ = [
    "Analysis",
    "Color",
    "Engine",
    "EngineCrashError",
    "EngineError",
    "EngineIllegalMoveError",
    "EngineOption",
    "EngineProtocolError",
    "EngineStartError",
    "EngineTimeoutError",
    "Game",
    "IllegalMoveError",
    "Info",
    "Limit",
    "Move",
    "PlayResult",
    "Position",
    "Record",
    "RecordError",
    "Score",
    "append_record",
    "lines",
    "read_records",
    "serve",
    "write_records",
]

if TYPE_CHECKING:
    from velha_protocol.client.analysis import Analysis, PlayResult
    from velha_protocol.client.engine import Engine
    from velha_protocol.client.errors import (
        EngineCrashError,
        EngineError,
        EngineIllegalMoveError,
        EngineProtocolError,
        EngineStartError,
        EngineTimeoutError,
    )
    from velha_protocol.messages.limits import Limit
    from velha_protocol.messages.scores import Info, Score
    from velha_protocol.records.jsonl import append_record, read_records, write_records
    from velha_protocol.records.record import Record, RecordError
    from velha_protocol.rules.geometry import lines
    from velha_protocol.rules.notation import Color, Move
    from velha_protocol.rules.position import IllegalMoveError, Position
    from velha_protocol.rules.settings import Game
    from velha_protocol.server.function import EngineOption, serve
else:
    # Each name is imported at its first use, so that an engine does not wait for the client.
    _MODULES = "rules", "messages", "records.jsonl", "client.errors", "client.engine"

    def __getattr__(name):
        modules = ["server.function"] if name in ("serve", "EngineOption") else _MODULES
        for module in modules if name in __all__ else ():
            if value := getattr(import_module(f"{__name__}.{module}"), name, None):
                return globals().setdefault(name, value)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__():
        return sorted({*globals(), *__all__})
