"""The entry point of each command. It imports little, so that it handles Ctrl-C from the start."""

import errno
import gc
import os
import signal
import sys
import threading
from importlib import import_module


def _exit_interrupted(*_signal: object) -> None:
    os.write(2, b"Interrupted before anything was done.\n")
    os._exit(130)


class Launcher:
    """Runs a module's `main`. An early Ctrl-C, a full disk or full memory gives no traceback."""

    def __init__(self, module: str, name: str) -> None:
        self._module, self._name = module, name

    def __call__(self) -> None:
        original = signal.getsignal(signal.SIGINT)
        if original is signal.default_int_handler:
            # While importing, exit at once: a library may turn Ctrl-C into another error.
            signal.signal(signal.SIGINT, _exit_interrupted)
        threading.excepthook = _on_thread_error
        main = import_module(self._module).main
        try:
            try:
                signal.signal(signal.SIGINT, original)
                main(prog_name=self._name)
            finally:
                gc.freeze()  # or Python would spend about 10 ms collecting garbage as it exits
                if sys.stdout:
                    sys.stdout.flush()
        except KeyboardInterrupt:
            sys.exit(130)
        except MemoryError:
            sys.exit("Error: there is not enough memory")
        except OSError as error:
            os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # or Python would try again as it exits
            sys.exit(1 if isinstance(error, BrokenPipeError) else f"Error: {_cause(error)}")
        except RuntimeError as error:
            _exit_if_out_of_threads(error)
            raise


def _exit_if_out_of_threads(error: BaseException | None) -> None:
    """Exit at once, since a pool of workers would wait for the missing thread for ever."""
    if isinstance(error, RuntimeError) and "can't start new thread" in str(error):
        os.write(2, b"Error: this machine has reached its limit of processes or of memory\n")
        os._exit(1)
    if error:  # the pool may have raised another error as it closed
        _exit_if_out_of_threads(error.__context__)


def _on_thread_error(failure: threading.ExceptHookArgs) -> None:
    _exit_if_out_of_threads(failure.exc_value)
    threading.__excepthook__(failure)


def _cause(error: OSError) -> str:
    if error.errno in (errno.EMFILE, errno.ENFILE, errno.EAGAIN, errno.ENOMEM):
        return f"this machine has reached a limit of files, processes or memory: {error.strerror}"
    return str(error) if error.filename else f"cannot write the output: {error.strerror}"
