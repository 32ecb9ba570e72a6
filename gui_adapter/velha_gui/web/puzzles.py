"""Calls that list puzzles and solve them."""

from typing import Annotated

from pydantic import Field

from velha_gui.coach.puzzles.puzzle import ADVICE, GRADES
from velha_gui.coach.puzzles.shelf import Progress, all_puzzles, file_faults, puzzles_for
from velha_gui.coach.puzzles.solving import Solving
from velha_gui.language import Refusal
from velha_gui.web import forms
from velha_gui.web.calls import Call, Json
from velha_gui.web.forms import Form, PageWording, Word
from velha_protocol import Game, Move


class Choice(Form):
    """A puzzle by its name; or else the first of a board's that is not solved."""

    name: Word | None = None
    game: Word = "n=4"
    found: Annotated[int, Field(ge=0)] = 0


class Step(Form):
    name: Word
    found: Annotated[int, Field(ge=0)]


class Attempt(Step):
    move: Word


def puzzle(call: Call, asked: Choice) -> Json:
    name = asked.name or Progress().next_after(puzzles_for(Game.parse(asked.game))).name
    return _view(call, _solving(call, Step(name=name, found=asked.found)))


def attempt(call: Call, asked: Attempt) -> Json:
    solving = _solving(call, asked)
    said = solving.attempt(Move.parse(asked.move))
    return _view(call, solving) | {"said": said}


def puzzle_hint(call: Call, asked: Step) -> Json:
    return {"move": forms.peg(_solving(call, asked).hint())}


def _solving(call: Call, asked: Step) -> Solving:
    for each in all_puzzles():
        if each.name == asked.name and asked.found <= each.asked:
            return Solving(each, Progress(), PageWording.of(each.position(), call.tr), asked.found)
    raise Refusal("There is no such puzzle.")


def _view(call: Call, solving: Solving) -> Json:
    this, progress, tr = solving.puzzle, Progress(), call.tr
    others = puzzles_for(this.game)
    grades = [
        {
            "title": tr(title),
            "puzzles": [[each.name, progress.of(each)] for each in others if each.grade == grade],
        }
        for grade, title in GRADES.items()
    ]
    return forms.facts(solving.words) | {
        "name": this.name,
        "title": tr("Puzzle {number} of {total}", number=others.index(this) + 1, total=len(others)),
        "grade": list(GRADES).index(this.grade),
        "task": solving.task(),
        "advice": tr(ADVICE[this.grade]),
        "side": forms.side(solving.side),
        "found": solving.found,
        "opening": len(this.opening),
        "rest": forms.pegs(this.play[2 * solving.found - 1 :]) if solving.is_solved else None,
        "next": progress.next_after(others, this).name,
        "grades": grades,
        "faults": file_faults(tr),
        "boards": list(dict.fromkeys(str(each.game) for each in all_puzzles())),
    }


CALLS = (puzzle, attempt, puzzle_hint)
