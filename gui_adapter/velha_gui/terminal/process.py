"""The process around a game: its streams and signals, and the last line if it ends early."""

import codecs
import io
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from velha_gui.game.engines import UnfitEngine
from velha_gui.game.opponent import Search
from velha_gui.language import Language, Refusal, without_accents
from velha_protocol import EngineError, RecordError
from velha_protocol.text import printable


def prepare() -> None:
    """No character may stop a game, and a closed window must not leave an engine running."""
    codecs.register_error("velha-unaccented", _unaccented)
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="velha-unaccented")
    for name in ("SIGHUP", "SIGTERM"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), lambda number, _frame: sys.exit(128 + number))


def _unaccented(error: UnicodeError) -> tuple[str, int]:
    """Stand in for characters that the terminal's encoding lacks."""
    if isinstance(error, UnicodeEncodeError):
        bare = without_accents(error.object[error.start : error.end])
        return bare.encode("ascii", "replace").decode(), error.end
    return "?", getattr(error, "end", 0)


@contextmanager
def hurried_by_ctrl_c(search: Search) -> Iterator[None]:
    """A second Ctrl-C still interrupts, for an engine that does not listen."""

    def handle(*_signal: object) -> None:
        signal.signal(signal.SIGINT, signal.default_int_handler)
        search.hurry()

    usual = signal.signal(signal.SIGINT, handle)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, usual)


@contextmanager
def clear_endings(tr: Language, on_screen: bool) -> Iterator[None]:
    """Whatever ends a game early is told in one line."""
    try:
        yield
    except EOFError:
        message = "\n" * sys.stdin.isatty() + tr("End of input: leaving the game.")
        _leave(message, 0 if on_screen else 1)
    except KeyboardInterrupt:
        _leave("\n" + tr("Interrupted."), 130)
    except (EngineError, UnfitEngine) as error:
        _leave(tr("The engine cannot go on: {cause}", cause=tr.explain(error)), 1)
    except BrokenPipeError:
        raise  # whoever read our output has gone, and click knows how to leave quietly
    except (Refusal, OSError, RecordError) as error:
        _leave(printable(tr.explain(error)), 1)


def _leave(line: str, status: int) -> None:
    print(line, file=sys.stderr, flush=True)
    sys.exit(status)
