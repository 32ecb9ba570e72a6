"""Velha 0.1 wrote `sandbox = false` by itself where the sandbox failed, as if it was chosen."""

from pathlib import Path

from msgspec import Struct

from velha_gui.classroom.folder.class_folder import ENTRIES, FORMAT
from velha_gui.classroom.folder.document import Document
from velha_gui.classroom.questions import Questions
from velha_gui.files import read_stored
from velha_gui.language import Phrase
from velha_gui.referee.config.class_file import read_shared_settings, sandbox_reminder
from velha_gui.referee.config.settings import EventSettings
from velha_protocol.files import replace_file


class _Entries(Struct):
    roster: list[object] | None = None
    """Every version after 0.1 writes it."""


def offer_sandbox(path: Path, given: EventSettings, ask: Questions) -> None:
    """Only the teacher knows whether the line is theirs. If it is not, correct the class file."""
    entries = path.with_name(ENTRIES)
    if not (ask.can_ask and path.exists() and entries.exists()):
        return
    if not sandbox_reminder(path, read_shared_settings(path).overridden_by(given), given):
        return
    question = Phrase(
        "An earlier Velha may have turned the sandbox off in {path} by itself. Turn it on?",
        {"path": str(path)},
    )
    is_old = read_stored(entries, FORMAT, _Entries, "Restore it.").roster is None
    if is_old and ask.yes_or_no(question):
        document = Document(path)
        document.set({"sandbox": True})
        replace_file(path.resolve(), [document.text()])
