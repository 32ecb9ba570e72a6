"""The outermost frame of each command. It loads nothing, so that it is in place at once."""

import os
import signal
import sys
from importlib import import_module


def _leave(*_signal: object) -> None:
    os.write(2, b"Interrupted before anything was done.\n")
    os._exit(130)


def launch(module: str, name: str) -> None:
    """Run that module's `main`. Neither an early Ctrl-C nor a full disk gives a traceback."""
    usual = signal.getsignal(signal.SIGINT)
    if usual is signal.default_int_handler:  # a library may turn an exception into another
        signal.signal(signal.SIGINT, _leave)
    main = import_module(module).main
    try:
        try:
            signal.signal(signal.SIGINT, usual)
            main(prog_name=name)
        finally:
            if sys.stdout:
                sys.stdout.flush()
    except KeyboardInterrupt:
        sys.exit(130)
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # or Python would try again as it exits
        cause = error if error.filename else f"cannot write the output: {error.strerror}"
        sys.exit(1 if isinstance(error, BrokenPipeError) else f"Error: {cause}")
