"""The findings of a class. They follow a student whose name or id is corrected."""

from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from velha_gui.authoring.check.findings import Findings, find, read_findings, update_findings
from velha_gui.classroom.folder.entry import ENGINE, Entry


class Checks:
    def __init__(self, path: Path) -> None:
        self._findings = read_findings(path)

    def of(self, entry: Entry) -> Findings | None:
        return find(self._findings, *entry.checked_as) if entry.checked_as else None

    def set(self, entry: Entry, new: Findings | None) -> None:
        old = self.of(entry)
        kept = [each for each in self._findings if each is not old]
        if new:
            kept = [*(each for each in kept if not find([new], each.name, each.id)), new]
        self._findings, entry.checked_as = kept, (new.name, new.id or "") if new else None

    def follow(self, identities: Sequence[tuple[Entry, tuple[str, str]]]) -> None:
        """Rename the findings that the feedback would miss, or would take for another's."""
        claimed, renamed = {entry.checked_as for entry, _ in identities}, []
        # `check` may have run since a correction, and stored newer findings under the new name.
        stored = {(each.name, each.id or ""): each for each in self._findings}
        for entry, (name, student_id) in identities:
            is_found_by_id = entry.kind == ENGINE and entry.checked_as == (entry.name, student_id)
            if entry.checked_as == (name, student_id) or (student_id and is_found_by_id):
                continue
            newer = None if (name, student_id) in claimed else stored.get((name, student_id))
            if own := newer or self.of(entry):
                renamed.append((entry, replace(own, name=name, id=student_id or None)))
        for entry, _ in renamed:  # first, because two students may have swapped their ids
            self.set(entry, None)
        for entry, findings in renamed:
            self.set(entry, findings)

    def write(self, path: Path) -> None:
        update_findings(path, self._findings)
