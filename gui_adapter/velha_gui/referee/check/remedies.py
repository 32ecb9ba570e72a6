"""A failure in words: what was sent, what came back, and how to mend it."""

from collections.abc import Iterable, Iterator

from velha_gui.referee.check.candidate import Exchange
from velha_protocol import (
    EngineCrashError,
    EngineError,
    EngineIllegalMoveError,
    EngineStartError,
    EngineTimeoutError,
)
from velha_protocol.client import FLUSH_ADVICE
from velha_protocol.text import printable

_STDERR_LINES = 8


def explain(error: EngineError, exchange: Exchange, *, adapted: bool) -> Iterator[str]:
    """`adapted` says that the engine is a console program behind `velha-adapter`."""
    fault = str(error).removesuffix(f". {FLUSH_ADVICE}")  # which belongs with the remedies
    yield from _labelled("Forfeit", [f"{error.reason}: {fault}"])
    if exchange.sent:
        yield from _labelled("Sent", exchange.sent)
        yield from _labelled("Came back", exchange.received or ["nothing"])
    last_words = error.stderr.strip().splitlines()[-_STDERR_LINES:]
    yield from _labelled("Its stderr", (printable(line, 500) for line in last_words))
    yield from _labelled(
        "To mend it", _adapter_remedy(error) if adapted else _remedy(error, exchange)
    )


def _labelled(label: str, lines: Iterable[str]) -> Iterator[str]:
    for number, line in enumerate(lines):
        yield f"{'' if number else label + ':':<12}{line}"


def _remedy(error: EngineError, exchange: Exchange) -> Iterator[str]:
    searching = bool(exchange.sent) and exchange.sent[-1].startswith("go")
    match error:
        case EngineStartError():
            yield 'Give the whole command in one pair of quotes, as in "python bot.py" or ./bot.'
        case EngineCrashError():
            yield "Type the lines that were sent into the program, and see where it ends."
            yield "It must read lines until `quit`, and ignore those that it does not know."
        case EngineTimeoutError():
            if not exchange.has_spoken:
                yield f"{FLUSH_ADVICE}."
            yield from _timeout_remedy(searching)
        case EngineIllegalMoveError():
            yield "Count x from the left and y from the top, both from 1, and skip full pegs."
            yield "Each `position` holds the whole game: clear the board, then play its moves."
        case _ if searching:
            yield "Answer each `go` with one line, exactly as in `bestmove (2,3)`."
        case _:
            yield "Accept the settings and options that were sent, and end every line."
    if exchange.sent[:1] == ["velha"]:
        yield "A program that asks for n, a colour and a depth needs `velha-adapter -- PROGRAM`."


def _adapter_remedy(error: EngineError) -> Iterator[str]:
    if isinstance(error, EngineTimeoutError):
        yield "The program knows nothing of time: check it with a --depth, and no other limit."
    yield "Give velha-adapter --show to see what the program was told, and what it printed."
    yield "It may need --colors, --from-zero or --pattern: see velha-adapter --help."


def _timeout_remedy(searching: bool) -> Iterator[str]:
    if searching:
        yield "Answer within the limit that `go` names; its times are in milliseconds."
        yield "Deepen step by step, look at the clock often, and keep the best move so far."
        yield "If your event has other limits, name them, as in --depth 2 or --movetime 1000."
    else:
        yield "Answer every `isready` with `readyok`, and print no prompt before it."
