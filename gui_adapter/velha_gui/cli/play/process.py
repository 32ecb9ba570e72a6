"""The process around a game: its streams and signals, and the last line if it ends early."""

import codecs
import io
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from velha_gui.game.engines import IncompatibleEngine
from velha_gui.language import Language, Refusal, without_accents
from velha_protocol import EngineError, RecordError
from velha_protocol.text import printable


def prepare() -> None:
    """Replace characters that cannot be encoded, and end the engines on SIGHUP or SIGTERM."""
    codecs.register_error("velha-unaccented", _unaccented)
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="velha-unaccented")
    for name in ("SIGHUP", "SIGTERM"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), lambda number, _frame: sys.exit(128 + number))


def _unaccented(error: UnicodeError) -> tuple[str, int]:
    """Where the terminal's encoding lacks a character, drop its accent or write `?`."""
    if isinstance(error, UnicodeEncodeError):
        bare = without_accents(error.object[error.start : error.end])
        return bare.encode("ascii", "replace").decode(), error.end
    return "?", getattr(error, "end", 0)


@contextmanager
def errors_as_messages(tr: Language, on_screen: bool, status: int = 1) -> Iterator[None]:
    """Report whatever ends the program early in one line, and exit with a status for it."""
    try:
        yield
    except EOFError:
        message = "\n" * sys.stdin.isatty() + tr("End of input: leaving the game.")
        _exit(message, 0 if on_screen else 1)
    except KeyboardInterrupt:
        _exit("\n" + tr("Interrupted."), 130)
    except (EngineError, IncompatibleEngine) as error:
        _exit(tr("The engine cannot go on: {cause}", cause=tr.explain(error)), 1)
    except BrokenPipeError:
        raise  # whoever read our output has gone, and click knows how to leave quietly
    except (Refusal, OSError, RecordError) as error:
        _exit(printable(tr.explain(error)), status)


def _exit(line: str, status: int) -> None:
    print(line, file=sys.stderr, flush=True)
    sys.exit(status)
