"""Sorting a download by student. Every file goes to a submission, or is named as not used."""

import os
from collections.abc import Collection, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from velha_gui.classroom.questions import Questions
from velha_gui.classroom.submissions import archives, layout, platforms
from velha_gui.classroom.submissions.labels import Person, are_alike, ids_in, is_common
from velha_gui.classroom.submissions.layout import Item, items_of
from velha_gui.classroom.submissions.platforms import Origin
from velha_gui.classroom.submissions.rejection import Rejection
from velha_gui.classroom.submissions.roster import is_roster, read_roster
from velha_gui.classroom.submissions.submission import Submission, Time
from velha_gui.errors import InputError
from velha_gui.language import Phrase
from velha_gui.referee.config.event import MAX_ENTRANTS

_MAX_OUTER_FOLDERS = 20


class Download:
    def __init__(self, source: Path, scratch: Path, known: Collection[str], ask: Questions) -> None:
        """`known` are the keys of the submissions that the class already has."""
        self.submissions: list[Submission] = []
        self.unused: list[str] = []
        self.roster: list[Person] = []
        self._source, self._scratch, self._known, self._ask = source, scratch, known, ask
        self._open_archives = ExitStack()
        self.name = archives.on_disk(source, source.resolve().name or "class").parts[0]

    @contextmanager
    def sorted(self, *, is_one_student: bool = False) -> Iterator[None]:
        """Fill in the submissions, whose files can be read until the block ends."""
        with self._open_archives:
            items, title = items_of([archives.on_disk(self._source.resolve(), self.name)]), ""
            if self.name.lower().endswith(archives.UNSUPPORTED) and not self._source.is_dir():
                raise Rejection("{file} is neither a zip nor a tar archive.", file=self.name)
            if self._source.is_dir() or items[0].is_archive or not items[0].is_work:
                inventory = archives.inventory(self._source, self.name)
                items = items_of(self._open_archives.enter_context(inventory))
                title = self.name if self._source.is_dir() else archives.stem_of(self.name)
            if is_one_student:
                self._add_whole(title or items[0].label, items)
            else:
                self._sort(items, title)
            yield

    def _sort(self, items: list[Item], title: str) -> None:
        """Look through the outer folders, until a class or one student's program is found."""
        labels = [title]
        for _ in range(_MAX_OUTER_FOLDERS):
            work = [item for item in items if item.is_work]
            if len(work) != 1 or not work[0].is_folder or layout.is_export(items):
                break
            if layout.is_project(items) and not self._class_inside(work[0]):
                break
            items = items if ids_in(labels[-1]) else self._without_roster(items)
            labels.append(work[0].name)
            self._set_aside([item for item in items if not item.is_work], " ".join(labels))
            items = items_of(work[0].files)
        label = layout.best_label(labels, self._known, is_archive=not self._source.is_dir())
        if title and self._is_one_student(items, label, is_inner=label != title):
            self._add_whole(label, items)
        else:
            self._add_class(self._without_roster(items), "")

    def _set_aside(self, documents: list[Item], label: str) -> None:
        """A document beside the only program may be all that another student handed in."""
        others = [each for each in documents if ids_in(each.label) - ids_in(label)]
        self._add_class(others, "")
        self.unused += [each.name for each in documents if each not in others]

    def _is_one_student(self, items: Sequence[Item], label: str, *, is_inner: bool) -> bool:
        work = [item for item in items if item.is_work]
        packed = [item for item in work if item.is_packed]
        labelled = layout.with_own_ids(items, label)
        if layout.is_export(items) or len(labelled) > 1 or any(map(layout.holds_a_class, packed)):
            return False
        is_named = not is_common(label) and (is_inner or not self._source.is_dir())
        if layout.is_project(items):
            if ids_in(label) or layout.attempt_in(items):
                return True
            others = [each for each in work if not layout.is_project([each])]
            if labelled or sum(each.is_packed for each in others) > 1:
                return False
            return is_named or len(others) < 2 or self._confirm(label, default=False)
        if labelled or not (items or is_inner) or any(each.label in self._known for each in work):
            return False
        if len({each.label for each in work}) < 2:
            is_one = bool(ids_in(label)) or (is_named and not packed)
            return is_one and not any(map(self._class_inside, packed))
        if label in self._known:
            return bool(ids_in(label)) or not packed
        if ids_in(label):
            return self._confirm(label, default=len(packed) < len(work))
        return is_inner and is_named and not packed

    def _confirm(self, label: str, *, default: bool) -> bool:
        question = Phrase("Is all of {file} the work of one student?", {"file": label})
        remedy = Phrase(
            "If that is wrong, start with a new --out, and give --student or rename it."
        )
        return self._ask.yes_or_no(question, remedy, default=default)

    def _class_inside(self, item: Item) -> list[Item] | None:
        """What a folder or an archive holds, if that is clearly the work of several students."""
        if layout.holds_a_class(item):
            return items_of(item.files)
        if item.is_archive:
            with suppress(Rejection), ExitStack() as stack:
                opened = archives.Unpacker().opened(item.files[0], self._scratch)
                inner = items_of(stack.enter_context(opened))
                while len(inner) == 1 and inner[0].is_folder and not layout.is_export(inner):
                    inner = items_of(inner[0].files)
                if layout.is_class(inner, item.label):
                    self._open_archives.push(stack.pop_all())
                    return inner
        return None

    def _add_class(self, items: list[Item], path: str, depth: int = 0) -> None:
        origins = layout.origins_of(items)
        for metadata in (each for each in items if each.name == platforms.GRADESCOPE_METADATA):
            origins |= platforms.gradescope_origins(metadata.files[0])
            items = [each for each in items if each is not metadata]
            present = {each.name for each in items}
            items += [Item(name, [], is_folder=True) for name in origins if name not in present]
        self._add_exported(
            [(each, origins[each.name]) for each in items if each.name in origins], path
        )
        labelled: list[Submission] = []
        has_sections = any(layout.holds_a_class(each) for each in items if each.name not in origins)
        # Programs come first, so that a header or a report can find its owner.
        for item in sorted(items, key=lambda each: not each.is_work):
            if item.name in origins:
                continue
            inner = self._class_inside(item) or (has_sections and layout.as_section(item))
            if inner and depth < archives.MAX_NESTING:
                self._add_class(self._without_roster(inner), f"{path}{item.name}/", depth + 1)
            else:
                self._add_labelled(item, path, labelled)
            require_room(len(self.submissions) + len(labelled))
        self.submissions += map(_latest_attempt, labelled)
        require_room(len(self.submissions))

    def _add_exported(self, items: list[tuple[Item, Origin]], path: str) -> None:
        found: dict[tuple[str, Person], Submission] = {}
        for item, origin in sorted(items, key=lambda each: each[1].time.value):
            new = Submission(origin.key, path + item.name, [], origin.person, origin.platform)
            submission = found.setdefault((origin.key, origin.person), new)
            submission.time = origin.time if origin.time.clock else submission.time
            name = (origin.file_name or item.name,)
            own = (file if item.is_folder else file._replace(parts=name) for file in item.files)
            submission.files += own
            submission.former_keys |= {item.name, item.label}
        for submission in found.values():
            if submission.platform == "Canvas":
                with suppress(Rejection):  # unpacking will name the damaged file
                    submission.files = platforms.with_original_names(submission.files)
            self.submissions.append(_latest_attempt(submission))

    def _add_labelled(self, item: Item, path: str, others: list[Submission]) -> None:
        owner = next((each for each in others if _belongs_to(item, each)), None)
        is_needed = item.is_work or item.name.lower().endswith(platforms.HEADERS)
        if item.is_link or not (is_needed if owner else item.is_work or ids_in(item.label)):
            self.unused.append(path + item.name)
        elif owner:
            owner.files += item.files
            shared = os.path.commonprefix([owner.key, item.label]).rstrip(" _-")  # noqa: RUF071
            owner.key = shared if ids_in(shared) == ids_in(owner.key) else owner.key
        else:
            files, is_loose = [*item.files], not item.is_packed
            others.append(Submission(item.label, path + item.name, files, is_loose=is_loose))

    def _add_whole(self, label: str, items: list[Item]) -> None:
        files = [
            file._replace(parts=(item.name, *file.parts)) if item.is_folder else file
            for item in items
            for file in item.files
        ]
        is_outer = label in (self.name, archives.stem_of(self.name))
        submission = Submission(
            label, self.name if is_outer else label, files, is_loose=not is_outer
        )
        self.submissions.append(_latest_attempt(submission))

    def _without_roster(self, items: list[Item]) -> list[Item]:
        """Only a roster outside the students' folders counts, or a student could write one."""
        rosters = [each for each in items if is_roster(each.name) and not each.is_folder]
        for item in (each for each in rosters if not each.is_link):
            self.roster += read_roster(archives.text_of(item.files[0], megabytes=16), item.name)
        return [each for each in items if each not in rosters or each.is_link]


def require_room(students: int) -> None:
    if students > MAX_ENTRANTS:
        raise InputError(f"a class has at most {MAX_ENTRANTS} students, and this one has more")


def _belongs_to(item: Item, submission: Submission) -> bool:
    """`Ana_2301_board.c` belongs with `Ana_2301_main.c`, and a report with its author's program."""
    ids = ids_in(item.label)
    is_same = bool(ids) and ids == ids_in(submission.key) and are_alike(item.label, submission.key)
    is_part = not item.is_work or (submission.is_loose and not item.is_packed)
    return item.label == submission.key or (is_same and is_part)


def _latest_attempt(submission: Submission) -> Submission:
    """Keep only the latest attempt, and only files that can be copied."""
    items = items_of(submission.files)
    if latest := layout.attempt_in(items):
        submission.attempt, time = latest
        submission.time = time if time.clock and not submission.time.clock else submission.time
        submission.files = [
            file for item in items if item.label == latest[0] for file in item.files
        ]
    submission.files = [file for file in submission.files if not file.is_skipped]
    if not submission.time.clock:
        submission.time = Time(value=max((file.modified for file in submission.files), default=0))
    return submission
