"""Calls that list puzzles and solve them."""

from velha_gui.coach.puzzles.collection import all_puzzles, file_warnings, puzzles_for
from velha_gui.coach.puzzles.progress import Progress
from velha_gui.coach.puzzles.puzzle import ADVICE, GRADES
from velha_gui.coach.puzzles.session import PuzzleSession
from velha_gui.language import Refusal
from velha_gui.web.api import responses
from velha_gui.web.api.call import Call, Json
from velha_gui.web.api.forms import Count, Form, NameForm, ShortText
from velha_gui.web.api.responses import PageWording
from velha_protocol import Game, Move


class Choice(Form):
    """A puzzle by its name. Without a name, the first unsolved puzzle for `game`."""

    name: ShortText | None = None
    game: ShortText = "n=4"
    found: Count = 0
    last: ShortText | None = None
    """The last of the moves that were found."""


class Step(NameForm):
    found: Count


class Attempt(Step):
    move: ShortText


def puzzle(call: Call, form: Choice) -> Json:
    name = form.name or Progress().next_after(puzzles_for(Game.parse(form.game))).name
    return _response(call, _session(call, Step(name=name, found=form.found), form.last))


def attempt(call: Call, form: Attempt) -> Json:
    session = _session(call, form)
    messages = session.attempt(Move.parse(form.move))
    return _response(call, session) | {"messages": messages}


def puzzle_hint(call: Call, form: Step) -> Json:
    return {"move": responses.peg(_session(call, form).hint())}


def _session(call: Call, form: Step, last: str | None = None) -> PuzzleSession:
    for each in all_puzzles():
        if each.name == form.name and form.found <= each.asked:
            words = PageWording.of(each.position(), call.tr)
            session = PuzzleSession(each, Progress(), words)
            session.resume(form.found, Move.parse(last) if last else None)
            return session
    raise Refusal("There is no such puzzle.")


def _response(call: Call, session: PuzzleSession) -> Json:
    current, progress, tr = session.puzzle, Progress(), call.tr
    others = puzzles_for(current.game)
    grades = [
        {
            "title": tr(title),
            "puzzles": [[each.name, progress.of(each)] for each in others if each.grade == grade],
        }
        for grade, title in GRADES.items()
    ]
    return responses.position(session.words) | {
        "name": current.name,
        "title": current.title(others, tr),
        "grade": list(GRADES).index(current.grade),
        "task": session.task(),
        "advice": tr(ADVICE[current.grade]),
        "side": responses.side(session.side),
        "found": session.found,
        "opening": len(current.opening),
        "rest": responses.pegs(session.rest) if session.is_solved else None,
        "next": progress.next_after(others, current).name,
        "grades": grades,
        "warnings": file_warnings(tr),
        "boards": list(dict.fromkeys(str(each.game) for each in all_puzzles())),
    }


CALLS = (puzzle, attempt, puzzle_hint)
