"""The process around a game: its streams and signals, and the last line if it ends early."""

import codecs
import io
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from velha_gui.play.arranging import NothingToResume
from velha_gui.play.language import _, without_accents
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
def clear_endings(on_screen: bool) -> Iterator[None]:
    """Whatever ends a game early is told in one line."""
    try:
        yield
    except EOFError:
        _leave(
            "\n" * sys.stdin.isatty() + _("End of input: leaving the game."), 0 if on_screen else 1
        )
    except KeyboardInterrupt:
        _leave("\n" + _("Interrupted."), 130)
    except EngineError as error:
        _leave(_("The engine cannot go on: {cause}").format(cause=error), 1)
    except BrokenPipeError:
        raise  # whoever read our output has gone, and click knows how to leave quietly
    except (NothingToResume, OSError, RecordError) as error:
        _leave(printable(str(error)), 1)


def _leave(line: str, status: int) -> None:
    print(line, file=sys.stderr, flush=True)
    sys.exit(status)
