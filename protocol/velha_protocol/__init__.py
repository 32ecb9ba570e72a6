"""Velha's Python API: the rules, game records, a client for engines, and a loop to be one.

`__all__` is the whole public surface. The modules behind it are internal.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from velha_protocol._game import Game
from velha_protocol._notation import Color, Move
from velha_protocol._rules import IllegalMoveError, Position
from velha_protocol._values import Info, Limit, Score

__all__ = [
    "Analysis",
    "Color",
    "Engine",
    "EngineCrashError",
    "EngineError",
    "EngineIllegalMoveError",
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
    "read_records",
    "serve",
    "write_records",
]

if TYPE_CHECKING:
    from velha_protocol._analysis import Analysis, PlayResult
    from velha_protocol._client import Engine
    from velha_protocol._errors import (
        EngineCrashError,
        EngineError,
        EngineIllegalMoveError,
        EngineProtocolError,
        EngineStartError,
        EngineTimeoutError,
    )
    from velha_protocol._record_files import append_record, read_records, write_records
    from velha_protocol._records import Record, RecordError
    from velha_protocol._serve import serve
else:
    # Engines start under a clock, so they should not pay for loading the client.
    _LOADED_ON_USE = {
        "_analysis": ["Analysis", "PlayResult"],
        "_client": ["Engine"],
        "_errors": [name for name in __all__ if name.startswith("Engine") and "Error" in name],
        "_record_files": ["append_record", "read_records", "write_records"],
        "_records": ["Record", "RecordError"],
        "_serve": ["serve"],
    }

    def __getattr__(name):
        for module, names in _LOADED_ON_USE.items():
            if name in names:
                value = globals()[name] = getattr(import_module(f"{__name__}.{module}"), name)
                return value
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__():
        return sorted({*globals(), *__all__})
