"""One student's files, with what the download says about their owner."""

from msgspec import Struct

from velha_gui.classroom.submissions.archives import File
from velha_gui.classroom.submissions.labels import Person


class Time(Struct, frozen=True):
    """When something was handed in. Only times on the same clock can be compared."""

    clock: str = ""
    """A platform's name, or empty for the dates of the files, which prove less."""
    value: float = 0


class Submission(Struct):
    key: str
    """The same when this student's work comes again."""
    label: str
    """Its name in the download."""
    files: list[File]
    person: Person | None = None
    """Who the platform says that it is. Without that, the key is a label to be read."""
    platform: str = ""
    time: Time = Time()
    is_loose: bool = False
    """Whether its label is that of a source file or an inner folder, and so may name no author."""
    former_keys: frozenset[str] = frozenset()
    """Velha 0.1 took some of the platforms' names for labels, and so stored them as keys."""
    attempt: str = ""
    """The folder of the latest attempt, if there was a folder for each."""
