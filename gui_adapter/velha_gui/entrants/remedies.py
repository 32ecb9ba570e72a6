"""Each kind of forfeit in words: its cause, and how to mend it. The messages are untranslated."""

import re
from collections.abc import Iterator

from velha_gui.language import N_

CAUSES = {
    "time": N_("It did not answer in time."),
    "crash": N_("It ended, or broke off, while the game was still on."),
    "illegal": N_("It played off the board, or on a full peg."),
    "protocol": N_("It gave an answer that cannot be read, or refused the board."),
}

_ADAPTERS_EXIT = re.compile(r"the engine exited with status 1 before '\w+': Error: (?=the program)")
_FLUSH = N_(
    "If it prints without flushing, add after each line: fflush(stdout); in C, "
    "sys.stdout.flush() in Python, System.out.flush(); in Java."
)
# By words of the referee's account, which say more than the reason does.
_PARTICULAR = {
    "cannot start": N_(
        'Give the whole command in one pair of quotes, as in "python bot.py" or ./bot.'
    ),
    "memory cap": N_("Use less memory: free what each search allocates, and bound any table."),
    "has withdrawn": N_("It had been withdrawn, so there is nothing to mend."),
    "plays only n=": N_("Read n at the start, and size the board and its lines by it."),
    "could mean": N_("Print the move on a line of its own, always in the same words."),
    "repeats its prompt": N_(
        "When scanf or cin cannot read a line, throw it away before asking again."
    ),
    "has named no move": N_("It may have refused a legal move: check its test for a full peg."),
}


def remedies(reason: str, detail: str, is_console: bool) -> Iterator[str]:
    if particular := [remedy for words, remedy in _PARTICULAR.items() if words in detail]:
        yield particular[0]
    elif is_console:
        yield from _for_a_console_program(reason)
    else:
        yield from _for_an_engine(reason, detail)


def own_account(detail: str) -> str:
    """A console program's forfeit, without the exit of the adapter that reported it."""
    return _ADAPTERS_EXIT.sub("", detail)


def _for_a_console_program(reason: str) -> Iterator[str]:
    if reason == "time":
        yield N_("Look for a loop that cannot end, and prune the search so that it is quicker.")
    elif reason == "illegal":
        yield N_("Choose only pegs that have room, also when every move loses.")
    else:
        yield N_("Type the same moves into the program, and see where it stops.")
        yield N_("It must take any n, stay within its arrays, and play on until the game is over.")


def _for_an_engine(reason: str, detail: str) -> Iterator[str]:
    is_searching = "readyok" not in detail and "refused" not in detail
    if reason == "crash":
        yield N_("Send it the same lines by hand, and see where it ends.")
        yield N_("It must read lines until `quit`, and ignore those that it does not know.")
    elif reason == "illegal":
        yield N_("Count x from the left and y from the top, both from 1, and skip full pegs.")
        yield N_("Each `position` holds the whole game: clear the board, then play its moves.")
    elif reason == "time" and is_searching:
        yield N_("Answer within the limit that `go` names; its times are in milliseconds.")
        yield N_("Deepen step by step, look at the clock often, and keep the best move so far.")
    elif reason == "time":
        yield from [_FLUSH] * ("printed nothing" in detail)
        yield N_("Answer every `isready` with `readyok`, and print no prompt before it.")
    elif is_searching:
        yield N_("Answer each `go` with one line, exactly as in `bestmove (2,3)`.")
    else:
        yield N_("Accept the settings and options that were sent, and end every line.")
