"""One run of `enter`: it unpacks and tries each submission, and writes the class file."""

from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager, closing
from pathlib import Path
from typing import Any

from velha_gui.classroom.delivery import Delivery, Source
from velha_gui.classroom.folder.class_folder import ClassFolder
from velha_gui.classroom.folder.entry import ENGINE, Entry
from velha_gui.classroom.folder.old_sandbox import offer_sandbox
from velha_gui.classroom.listing import listing
from velha_gui.classroom.questions import Questions
from velha_gui.classroom.tryout import Tryout, TryoutResult
from velha_gui.entrants import sandbox
from velha_gui.entrants.parallel import in_parallel
from velha_gui.errors import InputError
from velha_gui.language import Language
from velha_gui.referee.config.class_file import LEFT_OUT, read_shared_settings, sandbox_reminder
from velha_gui.referee.config.settings import EventSettings, flag
from velha_gui.referee.storage.folder import locked

_DEFAULTS = {"n": "4", "depth": "1", "move-cap": "20", "sandbox": "true"}
"""For a new class. The cap is low, because a program that hangs takes that long in each game."""


def enrol(
    source: Source,
    out: Path,
    given: EventSettings,
    steering_seconds: float,
    tr: Language,
    warn: Callable[[str], None],
    ask: Questions,
    progress: Callable[[Iterable[Any], int], AbstractContextManager[Iterable[Any]]],
) -> list[str]:
    """Return the lines to print. It saves after each student, so a stopped run can resume."""
    if out.resolve().is_relative_to(source.path.resolve()):
        raise InputError("--out cannot be inside the folder of submissions")
    with locked(out):
        offer_sandbox(out / "class.toml", given, ask)
        class_folder = ClassFolder(out)
        settings = _merge_settings(class_folder, given)
        if reminder := sandbox_reminder(class_folder.path, settings, given):
            warn(tr.say(reminder))
        delivery = Delivery(source, class_folder, ask)
        delivery.take_in(tr)
        jobs = []
        for key, entry in class_folder.entries.items():
            folder = (out / entry.folder).absolute()
            if _needs_tryout(entry, class_folder) and folder.is_dir():
                name, student_id = class_folder.identity_of(entry)
                jobs.append(Tryout(key, name, student_id, folder, settings, steering_seconds).run)
        results = in_parallel(jobs, settings.concurrency)
        with closing(results), progress(results, len(jobs)) as shown:
            for result in shown:
                _record(result, class_folder, tr)
        return list(listing(class_folder, delivery.resubmitted, tr))


def _needs_tryout(entry: Entry, class_folder: ClassFolder) -> bool:
    """One that we left out is tried again, since its files may have been mended."""
    is_left_out = class_folder.kind_of(entry) == entry.kind == LEFT_OUT
    return not class_folder.is_withdrawn(entry) and (not entry.is_tried or is_left_out)


def _record(result: TryoutResult, class_folder: ClassFolder, tr: Language) -> None:
    entry = class_folder.entries[result.key]
    entry.language, entry.is_tried = result.language, True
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
