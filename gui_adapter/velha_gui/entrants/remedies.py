"""Each fault in words: its cause, and how to mend it. The messages are untranslated."""

from velha_gui.entrants.faults import Fault
from velha_gui.language import N_

_NO_START = N_("It did not start.")
_LATE = N_("It did not answer in time.")
_ENDED = N_("It ended, or broke off, while the game was still on.")
_UNREADABLE = N_("It gave an answer that cannot be read, or refused the board.")

CAUSES = {
    **dict.fromkeys([Fault.WITHDRAWN, Fault.CANNOT_START, Fault.EXITS_AT_START], _NO_START),
    **dict.fromkeys([Fault.SILENT, Fault.NOT_READY, Fault.TIME], _LATE),
    **dict.fromkeys([Fault.CRASH, Fault.MEMORY, Fault.ENDLESS_PROMPT, Fault.NO_MOVE], _ENDED),
    **dict.fromkeys([Fault.REFUSES, Fault.WRONG_BOARD, Fault.PROTOCOL], _UNREADABLE),
    Fault.AMBIGUOUS_MOVE: _UNREADABLE,
    Fault.WRONG_DRAWING: N_("It drew a board that no legal move leads to."),
    Fault.ILLEGAL: N_("It played off the board, or on a full peg."),
}

_BY_HAND = (
    N_("Send it the same lines by hand, and see where it ends."),
    N_("It must read lines until `quit`, and ignore those that it does not know."),
)
_READY = N_("Answer every `isready` with `readyok`, and print no prompt before it.")
_REMEDIES: dict[Fault, tuple[str, ...]] = {
    Fault.WITHDRAWN: (N_("It had been withdrawn, so there is nothing to mend."),),
    Fault.CANNOT_START: (N_("Check that the program is there, and that it can be run."),),
    Fault.EXITS_AT_START: _BY_HAND,
    Fault.SILENT: (
        N_(
            "If it prints without flushing, add after each line: fflush(stdout); in C, "
            "sys.stdout.flush() in Python, System.out.flush(); in Java."
        ),
        _READY,
    ),
    Fault.NOT_READY: (_READY,),
    Fault.REFUSES: (N_("Accept the settings and options that were sent, and end every line."),),
    Fault.WRONG_BOARD: (N_("Read n at the start, and size the board and its lines by it."),),
    Fault.TIME: (
        N_("Answer within the limit that `go` names; its times are in milliseconds."),
        N_("Deepen step by step, look at the clock often, and keep the best move so far."),
    ),
    Fault.CRASH: _BY_HAND,
    Fault.MEMORY: (N_("Use less memory: free what each search allocates, and bound any table."),),
    Fault.ILLEGAL: (
        N_("Count x from the left and y from the top, both from 1, and skip full pegs."),
        N_("Each `position` holds the whole game: clear the board, then play its moves."),
    ),
    Fault.PROTOCOL: (N_("Answer each `go` with one line, exactly as in `bestmove (2,3)`."),),
    Fault.AMBIGUOUS_MOVE: (N_("Print the move on a line of its own, always in the same words."),),
    Fault.ENDLESS_PROMPT: (
        N_("When scanf or cin cannot read a line, throw it away before asking again."),
    ),
    Fault.WRONG_DRAWING: (N_("Add one bead in each turn, on an empty cell, and change no other."),),
    Fault.NO_MOVE: (N_("It may have refused a legal move: check its test for a full peg."),),
}

_TOO_SLOW = (N_("Look for a loop that cannot end, and prune the search so that it is quicker."),)
_BY_TYPING = (
    N_("Type the same moves into the program, and see where it stops."),
    N_("It must take any n, stay within its arrays, and play on until the game is over."),
)
_FOR_A_CONSOLE_PROGRAM = _REMEDIES | {
    **dict.fromkeys([Fault.SILENT, Fault.NOT_READY, Fault.TIME], _TOO_SLOW),
    **dict.fromkeys([Fault.EXITS_AT_START, Fault.CRASH, Fault.REFUSES, Fault.PROTOCOL], _BY_TYPING),
    Fault.ILLEGAL: (N_("Choose only pegs that have room, also when every move loses."),),
}


def remedies(fault: Fault, is_console: bool) -> tuple[str, ...]:
    """The advice for a fault. That for a console program never mentions the protocol."""
    return (_FOR_A_CONSOLE_PROGRAM if is_console else _REMEDIES)[fault]
