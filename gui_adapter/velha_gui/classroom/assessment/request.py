"""What `mark` can be asked to do: mark a class or one program, or repeat a game of the evidence."""

import tempfile
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import NamedTuple

from velha_gui.classroom.assessment.handback import Handback
from velha_gui.classroom.gradebooks.gradebook import Gradebook
from velha_gui.classroom.marking.candidates import Subject
from velha_gui.classroom.marking.marks import Evidence
from velha_gui.classroom.marking.overrides import OVERRIDES
from velha_gui.classroom.marking.replay import Replay
from velha_gui.classroom.marking.rubric import Rubric
from velha_gui.classroom.marking.session import Progress, Session
from velha_gui.classroom.marking.summary import class_summary, own_summary
from velha_gui.errors import Failure, InputError
from velha_gui.language import Language
from velha_gui.referee.storage.folder import locked
from velha_gui.report.stored_games import StoredGames
from velha_protocol.text import printable

Say = Callable[[str], None]


class Request(NamedTuple):
    subject: Subject
    rubric: Rubric
    out: Path | None
    """Without it, nothing is kept."""
    again: tuple[str, ...]
    """The students whose programs are played even if nothing has changed."""
    gradebook: Gradebook | None
    overwrite: bool
    event: Path | None
    forgets_event: bool


def assess(request: Request, progress: Progress, say: Say, warn: Say, tr: Language) -> None:
    subject, rubric, out = request.subject, request.rubric, request.out
    games = StoredGames(request.event, warn) if request.event else None
    with ExitStack() as stack:
        folder = out or Path(stack.enter_context(tempfile.TemporaryDirectory()))
        board = partial(rubric.board_among, subject.given.game)
        group = stack.enter_context(subject.opened(board, folder))
        stack.enter_context(locked(folder))
        again = list(map(group.named, request.again))
        session = Session(group, rubric, folder)
        if request.event or request.forgets_event:
            session.event = request.event
        elif session.event:
            games = _remembered(session.event, warn)
        marks = session.run(again, progress, tr)
        if subject.is_class:
            say("\n".join([*class_summary(marks, str(subject.path), tr), ""]))
        else:
            say("\n".join(own_summary(marks.students[0], subject.words, tr)))
        if not out:
            return
        handback = Handback(marks, subject.path if subject.is_class else None, out, say, tr)
        if request.gradebook:
            handback.fill(request.gradebook, request.overwrite)
        handback.write(games)
    if count := sum(not each.is_settled for each in marks.students):
        words = tr("Marks that wait for your verdict: {count}. Write it in {file}, and run again.")
        say(printable(words.format(count=count, file=out / OVERRIDES)))


def replayed(replay: Replay, subject: Subject, student: str, tr: Language) -> str:
    """The dialogue of that game. `student` says whose program, if the subject is a class."""
    board = subject.given.board if subject.given.game else replay.board_to_enter
    with subject.opened(lambda: board) as group:
        program = (group.named(student) if subject.is_class else group.candidates[0]).program
        if isinstance(program, Evidence):
            raise Failure(printable(tr.say(program.text)))
        return "\n".join(replay.run(program, group.settings.timeouts, tr))


def _remembered(event: Path, warn: Say) -> StoredGames:
    try:
        return StoredGames(event, warn)
    except InputError as error:
        advice = "Give --event with the championship's folder, or --no-event."
        raise InputError(f"{error}, which an earlier --event named. {advice}") from None
