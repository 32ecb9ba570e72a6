"""Checking an entrant again after the teacher has corrected its command or its dialect.

The old findings may come from the mistake that was corrected, so they cannot go to the student.
"""

from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path

from velha_gui.authoring.check.findings import find, read_findings, update_findings
from velha_gui.authoring.check.trials import BRIEF_STEERING_SECONDS, check_entrant, plan_checks
from velha_gui.entrants.parallel import in_parallel
from velha_gui.referee.config.settings import EntrantSettings, EventSettings
from velha_protocol.text import printable


def check_corrected(
    store: Path,
    shared: EventSettings,
    own: list[EntrantSettings],
    private: list[Path],
    say: Callable[[str], None],
) -> None:
    """Replace the findings in `store` that are those of another command."""
    stored, jobs = read_findings(store), []
    for entrant, settings in plan_checks(shared, own, private, BRIEF_STEERING_SECONDS):
        old = find(stored, entrant.name, entrant.id)
        if old and old.command != entrant.program.command_line:
            say(printable(f"Checking {entrant.name} again, since its command or dialect is new."))
            jobs.append(partial(check_entrant, entrant, settings))
    if jobs:
        with closing(in_parallel(jobs, shared.concurrency or 1)) as results:
            for findings in results:
                update_findings(store, [findings])
