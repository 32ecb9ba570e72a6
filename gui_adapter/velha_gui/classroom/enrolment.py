"""One run of `enter`: it unpacks and tries each submission, and writes the class file."""

from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager, closing
from pathlib import Path
from typing import Any

from velha_gui.authoring.check.findings import update_findings
from velha_gui.classroom.class_folder import ENGINE, ClassFolder, Entry
from velha_gui.classroom.intake import new_entry, unpack
from velha_gui.classroom.listing import listing
from velha_gui.classroom.submissions import archives
from velha_gui.classroom.submissions.platforms import Submission, submissions
from velha_gui.classroom.submissions.rejection import Rejection
from velha_gui.classroom.tryout import Tryout, TryoutResult, left_out
from velha_gui.entrants import sandbox
from velha_gui.entrants.parallel import in_parallel
from velha_gui.errors import InputError
from velha_gui.language import Language
from velha_gui.referee.config.class_file import LEFT_OUT, read_shared_settings, sandbox_reminder
from velha_gui.referee.config.event import MAX_ENTRANTS
from velha_gui.referee.config.settings import EventSettings, flag
from velha_gui.referee.storage.folder import CHECKS, locked
from velha_protocol.text import printable

_DEFAULTS = {"n": "4", "depth": "1", "move-cap": "20", "sandbox": "true"}
"""For a new class. The cap is low, because a program that hangs takes that long in each game."""


def enrol(
    source: Path,
    out: Path,
    given: EventSettings,
    steering_seconds: float,
    tr: Language,
    warn: Callable[[str], None],
    progress: Callable[[Iterable[Any], int], AbstractContextManager[Iterable[Any]]],
) -> list[str]:
    """Return the lines to print. It saves after each student, so a stopped run can resume."""
    if out.resolve().is_relative_to(source.resolve()):
        raise InputError("--out cannot be inside the folder of submissions")
    with locked(out), archives.listed(source, source.name) as files:
        class_folder = ClassFolder(out)
        found = submissions(files, archives.stem_of(source.resolve().name), class_folder.entries)
        _require_a_class(found, class_folder.entries, source)
        settings = _merge_settings(class_folder, given)
        if reminder := sandbox_reminder(class_folder.path, settings, given):
            warn(tr.say(reminder))
        resubmitted, refused = _unpack_all(found, class_folder, tr)
        jobs = []
        for key, entry in class_folder.entries.items():
            folder = (out / entry.folder).absolute()
            if key not in refused and _needs_tryout(entry, class_folder) and folder.is_dir():
                name, student_id = class_folder.identity_of(entry)
                jobs.append(Tryout(key, name, student_id, folder, settings, steering_seconds).run)
        results = in_parallel(jobs, settings.concurrency)
        with closing(results), progress(results, len(jobs)) as shown:
            for result in shown:
                _record(result, class_folder, tr)
        return list(listing(class_folder, resubmitted, tr))


def _require_a_class(found: list[Submission], earlier: Iterable[str], source: Path) -> None:
    if not found:
        message = f"{source} holds no folder, archive or source file of a student"
        raise InputError(printable(message))
    if (total := len({*earlier, *(each.key for each in found)})) > MAX_ENTRANTS:
        raise InputError(f"a class has at most {MAX_ENTRANTS} students, not {total}")


def _unpack_all(
    found: list[Submission], class_folder: ClassFolder, tr: Language
) -> tuple[list[Entry], set[str]]:
    """Returns the entrants who have handed in other files, and the keys of refused submissions."""
    entries, resubmitted, refused = class_folder.entries, [], set()
    for submission in found:
        key = submission.key
        entry = entries[key] = entries.get(key) or new_entry(submission, entries.values())
        try:
            is_new = unpack(submission, entry, class_folder.path.parent)
            if is_new and class_folder.kind_of(entry) == ENGINE:
                resubmitted.append(entry)
        except Rejection as rejection:
            refused.add(key)
            findings = left_out(*class_folder.identity_of(entry), rejection)
            _record(TryoutResult(key, "", findings, {}), class_folder, tr)
    class_folder.save()
    return resubmitted, refused


def _needs_tryout(entry: Entry, class_folder: ClassFolder) -> bool:
    """One that we left out is tried again, since its files may have been mended."""
    kind = class_folder.kind_of(entry)
    is_withdrawn = entry.kind and not kind
    return not is_withdrawn and (not entry.is_tried or kind == entry.kind == LEFT_OUT)


def _record(result: TryoutResult, class_folder: ClassFolder, tr: Language) -> None:
    entry = class_folder.entries[result.key]
    entry.language, entry.is_tried = result.language, True
    if why := result.findings.left_out:
        class_folder.write(entry, LEFT_OUT, {"why": tr.say(why), **result.table})
    else:
        class_folder.write(entry, ENGINE, result.table)
    update_findings(class_folder.path.with_name(CHECKS), [result.findings])
    class_folder.save()


def _merge_settings(class_folder: ClassFolder, given: EventSettings) -> EventSettings:
    """The settings for this run. Those that affect the games are written in the class file."""
    is_new = class_folder.is_new
    stored = EventSettings.parse(_DEFAULTS) if is_new else read_shared_settings(class_folder.path)
    settings = stored.overridden_by(given)
    if settings.sandbox:
        sandbox.require()
    sizes = [board.k for board in settings.n]
    values = {
        "n": sizes[0] if len(sizes) == 1 else sizes,
        "depth": settings.depth,
        "move_cap": round(cap) if (cap := settings.move_cap).is_integer() else cap,
        "sandbox": settings.sandbox,
    }
    class_folder.set({flag(key): values[key] for key in values if is_new or key in given.given})
    return settings
