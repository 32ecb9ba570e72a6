"""One run of `enter`: it unpacks and tries each submission, and writes the class file."""

import os
from collections import defaultdict
from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager, closing
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from velha_gui.authoring.check.findings import Findings
from velha_gui.classroom.building.broken_driver import DriverFault, fault_of
from velha_gui.classroom.building.driver import Driver
from velha_gui.classroom.delivery import Delivery, Source
from velha_gui.classroom.folder.class_folder import ClassFolder
from velha_gui.classroom.folder.entry import ENGINE, Entry
from velha_gui.classroom.folder.old_sandbox import offer_sandbox
from velha_gui.classroom.listing import listing
from velha_gui.classroom.other_games import OtherGames, try_any_game
from velha_gui.classroom.questions import Questions
from velha_gui.classroom.teaching import Teacher
from velha_gui.classroom.tryout import Tryout, TryoutResult
from velha_gui.entrants import sandbox
from velha_gui.entrants.parallel import in_parallel
from velha_gui.errors import Failure, InputError
from velha_gui.language import Language
from velha_gui.referee.config.class_file import LEFT_OUT, read_shared_settings, sandbox_reminder
from velha_gui.referee.config.settings import EventSettings, flag
from velha_gui.referee.storage.folder import locked
from velha_protocol.text import printable, quoted

_DEFAULTS = {"n": "4", "depth": "1", "move-cap": "20", "sandbox": "true"}
"""For a new class. The cap is low, because a program that hangs takes that long in each game."""


class Outcome(NamedTuple):
    listing: list[str]
    has_left_out: bool


class BrokenDriver(Failure):
    """The class file is written, and blames no student for it."""

    def __init__(self, faults: list[DriverFault], listing: list[str], tr: Language) -> None:
        lines = []
        for fault in faults:
            lines += [
                tr.say(fault.advice),
                *(f"    {line}" for line in fault.evidence.splitlines()),
            ]
        lines.append(
            tr("No student is blamed for this. Mend the driver, and run the command again.")
        )
        super().__init__("\n".join(printable(line, 300) for line in lines))
        self.listing = listing


def enrol(
    source: Source,
    out: Path,
    given: EventSettings,
    steering_seconds: float,
    tr: Language,
    warn: Callable[[str], None],
    ask: Questions,
    progress: Callable[[Iterable[Any], int], AbstractContextManager[Iterable[Any]]],
    teacher: Teacher | None = None,
) -> Outcome:
    """It saves after each student, so a stopped run can resume.

    With a `teacher`, only that student's program is tried.
    """
    if out.resolve().is_relative_to(source.path.resolve()):
        raise InputError("--out cannot be inside the folder of submissions")
    with locked(out):
        offer_sandbox(out / "class.toml", given, ask)
        class_folder = ClassFolder(out)
        settings = _merge_settings(class_folder, given)
        if reminder := sandbox_reminder(class_folder.path, settings, given):
            warn(tr.say(reminder))
        driver = _read_driver(source, class_folder)
        if driver and teacher:
            raise InputError(
                "--teach is for console programs, and this class has a driver: add --no-driver"
            )
        delivery = Delivery(source, class_folder, ask)
        delivery.take_in(tr)
        terms = _Terms(str(settings.boards[0]), driver.digest if driver else "")
        has_entrants = ENGINE in map(class_folder.kind_of, class_folder.entries.values())
        is_board_settled = bool(given.n or given.game or has_entrants)

        def tryout_of(key: str) -> Tryout:
            entry = class_folder.entries[key]
            folder, who = (out / entry.folder).absolute(), class_folder.identity_of(entry)
            return Tryout(key, *who, folder, settings, steering_seconds, driver, entry.lessons)

        if teacher:
            tryout = tryout_of(_key_of(teacher.student, class_folder))._replace(teacher=teacher)
            return Outcome(_teach(tryout, class_folder, terms, tr), _has_left_out(class_folder))
        tryouts = (
            tryout_of(key)
            for key, entry in class_folder.entries.items()
            if _needs_tryout(entry, class_folder, terms) and (out / entry.folder).is_dir()
        )
        jobs = [
            each.run if is_board_settled or driver else partial(try_any_game, each)
            for each in tryouts
        ]
        is_timed = settings.movetime or settings.tc  # and so must not wait for a core
        results = in_parallel(jobs, settings.concurrency, fill_idle_cores=not is_timed)
        games = OtherGames(settings.boards[0])
        with closing(results), progress(results, len(jobs)) as shown:
            for result in shown:
                _record(result, class_folder, terms, tr)
                if not is_board_settled and games.add(result.findings):
                    raise InputError(" ".join(map(tr.say, games.advice())))
        faults = _excuse_students(driver, class_folder, terms, settings, tr) if driver else []
        if not faults and (advice := games.advice()):
            ask.tell(*advice)
        lines = list(listing(class_folder, delivery.resubmitted, tr))
        if faults:
            raise BrokenDriver(faults, lines, tr)
        return Outcome(lines, _has_left_out(class_folder))


class _Terms(NamedTuple):
    """What a tryout depends on, beside the student's files."""

    board: str
    driver: str


def _read_driver(source: Source, class_folder: ClassFolder) -> Driver | None:
    """A class remembers where its driver is, for late submissions."""
    out = class_folder.path.parent.resolve()
    if source.driver:
        path = source.driver.resolve()
        if path.is_relative_to(source.path.resolve()):
            raise InputError("--driver cannot be inside the folder of submissions")
        if out.is_relative_to(path) or source.path.resolve().is_relative_to(path):
            raise InputError("--driver needs a folder of its own, without the class's files")
        class_folder.driver = os.path.relpath(path, out)
    if source.drops_driver:
        class_folder.driver = ""
    if not class_folder.driver:
        return None
    if not (path := (out / class_folder.driver).resolve()).is_dir():
        message = f"this class's driver is no longer in {path}: give --driver or --no-driver"
        raise InputError(printable(message))
    return Driver.read(path)


def _excuse_students(
    driver: Driver, class_folder: ClassFolder, terms: _Terms, settings: EventSettings, tr: Language
) -> list[DriverFault]:
    """Leave out those whose driver is at fault, and say so. The next run tries them again."""
    users: dict[str, list[tuple[Entry, Findings]]] = defaultdict(list)
    for entry in class_folder.entries.values():
        findings, main_file = class_folder.checks.of(entry), driver.main_file_for(entry.language)
        if findings and main_file and _is_current(entry, terms):
            users[main_file].append((entry, findings))
    faults = []
    for main_file, tried in users.items():
        entries = [entry for entry, _ in tried if class_folder.kind_of(entry) == entry.kind]
        # One that the teacher has taken out may still have shown that the driver works.
        by_contents = {
            entry.contents: findings
            for entry, findings in tried
            if entry in entries or not findings.left_out
        }
        different = by_contents.values()  # copies of one submission count once
        if entries and (fault := fault_of(driver, main_file, different, settings.sandbox)):
            faults.append(fault)
            for entry in entries:
                program = {k: v for k, v in entry.table.items() if k in ("workdir", "command")}
                excuse = Findings(*class_folder.identity_of(entry), left_out=fault.why)
                class_folder.write(entry, LEFT_OUT, {"why": tr.say(fault.why), **program}, excuse)
            class_folder.save()
    return faults


def _has_left_out(class_folder: ClassFolder) -> bool:
    """Those whom the teacher has taken out do not count."""
    entries = class_folder.entries.values()
    return any(class_folder.kind_of(each) == each.kind == LEFT_OUT for each in entries)


def _key_of(student: str, class_folder: ClassFolder) -> str:
    """The entry that has this id, or else this name."""
    identities = {
        key: [each.casefold() for each in class_folder.identity_of(entry)]
        for key, entry in class_folder.entries.items()
        if entry.folder and (class_folder.path.parent / entry.folder).is_dir()
    }
    for part in (1, 0):
        keys = [key for key, who in identities.items() if who[part] == student.casefold()]
        if len(keys) > 1:
            raise InputError(f"--teach: several students are called {quoted(student)}: give the id")
        if keys:
            return keys[0]
    known = ", ".join(student_id or name for name, student_id in identities.values())
    raise InputError(
        f"--teach: {quoted(student)} has no program. These have: {printable(known, 300)}"
    )


def _teach(tryout: Tryout, class_folder: ClassFolder, terms: _Terms, tr: Language) -> list[str]:
    """What is taught replaces a dialect that was corrected by hand. A failure replaces none."""
    result, entry = tryout.run(), class_folder.entries[tryout.key]
    why, kind = result.findings.left_out, class_folder.kind_of(entry)
    if why and kind == ENGINE:
        raise Failure(" ".join([tr.say(why), tr("Its table in the class file stays as it was.")]))
    table = class_folder.table_of(entry)
    entry.kind = kind or entry.kind
    entry.table |= {
        key: table.get(key)
        for key in ("command", "dialect", "workdir")
        if key in table or key in entry.table
    }
    entry.lessons = result.lessons or entry.lessons
    _record(result, class_folder, terms, tr)
    return ["", *listing(class_folder, [], tr, only=entry)]


def _needs_tryout(entry: Entry, class_folder: ClassFolder, terms: _Terms) -> bool:
    """One that we left out is tried again, since its files may have been mended."""
    is_left_out = class_folder.kind_of(entry) == entry.kind == LEFT_OUT
    return not class_folder.is_withdrawn(entry) and (not _is_current(entry, terms) or is_left_out)


def _is_current(entry: Entry, terms: _Terms) -> bool:
    return entry.is_tried and _Terms(entry.board, entry.driver) == terms


def _record(result: TryoutResult, class_folder: ClassFolder, terms: _Terms, tr: Language) -> None:
    entry = class_folder.entries[result.key]
    entry.language, entry.is_tried = result.language, True
    entry.board, entry.driver = terms
    if why := result.findings.left_out:
        class_folder.write(entry, LEFT_OUT, {"why": tr.say(why), **result.table}, result.findings)
    else:
        class_folder.write(entry, ENGINE, result.table, result.findings)
    class_folder.save()


def _merge_settings(class_folder: ClassFolder, given: EventSettings) -> EventSettings:
    """The settings for this run. Those that affect the games are written in the class file."""
    is_new = class_folder.is_new
    stored = EventSettings.parse(_DEFAULTS) if is_new else read_shared_settings(class_folder.path)
    settings = stored.overridden_by(given)
    for entry in class_folder.entries.values():  # Velha 0.1 did not store the board
        entry.board = entry.board or str(stored.boards[0])
    if settings.sandbox:
        sandbox.require()
    if is_new or given.n or given.game:
        class_folder.document.set_boards(settings)
    values = {
        "depth": settings.depth,
        "move_cap": round(cap) if (cap := settings.move_cap).is_integer() else cap,
        "sandbox": settings.sandbox,
    }
    class_folder.document.set(
        {flag(key): values[key] for key in values if is_new or key in given.given}
    )
    return settings
