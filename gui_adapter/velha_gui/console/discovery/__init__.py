"""Finding a program's dialect by experiment, and what can come of it."""

from enum import Enum
from typing import NamedTuple

from velha_gui.console.dialect import Dialect
from velha_gui.language import N_, Phrase


class Obstacle(Enum):
    """Why no dialect was found. The later in this list, the further a trial has come."""

    FAILS_AT_ONCE = N_("It fails before it asks anything.")
    ASKS_NOTHING = N_("It ends without reading anything, so it plays against nobody.")
    NEEDS_ARGUMENTS = N_("It needs command-line arguments, and none that we tried started a game.")
    HANGS_AT_ONCE = N_(
        "Before it asks anything, it hangs or thinks for longer than a move may take."
    )
    NO_ANSWERS = N_("No answers that we tried took it to the first move.")
    REFUSES = N_(
        "At one of its prompts it gave the same answer to all that we typed, so we saw no game."
    )
    BREAKS_DOWN = N_("It crashed or hung after our first move, however we typed it.")
    NO_MOVE = N_("We found no move of its own in its output, however we typed ours.")
    TOO_SLOW = N_("It thinks for longer than a move may take, or hangs.")
    TWO_PEOPLE = N_("It lets two people play: no answer that we tried makes the computer move.")
    OTHER_BOARD = N_("Its moves and ours did not add up to one legal game of {game}.")
    AMBIGUOUS = N_("Its output could mean more than one move.")
    LONG_GAMES = N_("Its games take so long that we had no time to confirm how it talks.")
    UNRELIABLE = N_("It crashed, hung or broke the rules in too many of its trial games.")

    @property
    def progress(self) -> int:
        return list(Obstacle).index(self)

    @property
    def has_asked(self) -> bool:
        return self.progress >= Obstacle.NO_ANSWERS.progress


class Discovery(NamedTuple):
    dialect: Dialect | None
    obstacle: Obstacle | None = None
    dialogue: str = ""
    """The end of the run that shows the obstacle; or else of a game that the program broke off."""
    choices: tuple[Phrase, ...] = ()
    """What we have chosen for the teacher, such as a level of difficulty."""
    is_final: bool = False
    """Whether the guess was right, so that no other would fare better."""
