"""What `entries.json` keeps of one student: who they are, their files, and their table."""

from collections.abc import Mapping
from typing import Any

from msgspec import Struct, field

from velha_gui.classroom.submissions.labels import Person
from velha_gui.classroom.submissions.submission import Time
from velha_gui.console.lesson import Lesson

ENGINE = "engine"


class Entry(Struct):
    name: str
    id: str
    """Empty if none is known."""
    folder: str
    digest: str = ""
    """A checksum of the files as they were handed in."""
    is_tried: bool = False
    """Whether those files have been built and tried."""
    language: str = ""
    kind: str = ""
    """The heading of the table that we wrote: `ENGINE`, `LEFT_OUT`, or none yet."""
    table: dict[str, Any] = field(default_factory=dict)

    stated: Person | None = None
    """Who the platform or the label says that it is. The roster and the teacher overrule it."""
    former_names: list[str] = field(default_factory=list)
    keys: list[str] = field(default_factory=list)
    """Those of the student's submissions. There are none for one who handed in nothing."""
    platform: str = ""
    label: str = ""
    download: str = ""
    """The name of the folder or archive in which the files came, as `label`."""
    time: Time = Time()
    contents: str = ""
    replaced: list[str] = field(default_factory=list)
    """A checksum of each earlier version."""
    checked_as: tuple[str, str] | None = None
    """The name and id of its findings in `checks.json`."""
    driver: str = ""
    """A checksum of the driver with which it was tried."""
    board: str = ""
    """The board on which it was tried."""
    lessons: tuple[Lesson, ...] = ()
    """What the teacher has played by hand. It is tried first on each later version too."""

    @property
    def version(self) -> str:
        """It changes with the student's files, and with the driver."""
        return f"{self.digest[:8]}-{self.driver[:8]}" if self.driver else self.digest[:8]

    def is_overruled(self, kind: str, table: Mapping[str, Any]) -> bool:
        """Whether the teacher has changed the heading or the program of the table that we wrote."""
        is_corrected = any(table.get(key) != self.table.get(key) for key in ("command", "dialect"))
        return kind != self.kind or (kind == ENGINE and is_corrected)
