"""Calls that open a lesson or a puzzle, and try to solve it."""

from typing import Literal

from velha_gui.coach.lessons.course import COURSE
from velha_gui.coach.lessons.rules import pictures, rules_text
from velha_gui.coach.practice.attempt import Attempt
from velha_gui.coach.practice.deck import Deck
from velha_gui.coach.practice.progress import Progress
from velha_gui.coach.puzzles.collection import all_puzzles, file_warnings
from velha_gui.coach.puzzles.decks import deck_of, themes_offered
from velha_gui.web.api import responses
from velha_gui.web.api.call import Call, Json
from velha_gui.web.api.forms import Form, LongText, ShortText
from velha_gui.web.api.responses import PageWording
from velha_protocol import Game, Move, Position
from velha_protocol.rules import parse_moves


class BoardForm(Form):
    game: ShortText = "n=4"


class Place(BoardForm):
    """An exercise, and how far the player has come. Without a name, the first unsolved one."""

    tab: Literal["lessons", "puzzles"] = "puzzles"
    theme: ShortText | None = None
    name: ShortText | None = None
    played: LongText = ""

    @property
    def board(self) -> Game:
        """A puzzle's name says which board it is for."""
        named = (puzzle.game for puzzle in all_puzzles() if puzzle.name == self.name)
        return next(named, Game.parse(self.game))

    def deck(self) -> Deck:
        return COURSE if self.tab == "lessons" else deck_of(self.board, self.theme)


class Try(Place, kw_only=True):
    move: ShortText


def exercise(call: Call, form: Place) -> Json:
    deck = form.deck()
    return _response(call, form, deck, _resume(call, form, deck))


def attempt(call: Call, form: Try) -> Json:
    deck = form.deck()
    current = _resume(call, form, deck)
    answer = responses.answer(current, Move.parse(form.move))
    return _response(call, form, deck, current) | answer


def exercise_hint(call: Call, form: Place) -> Json:
    return {"move": responses.peg(_resume(call, form, form.deck()).hint())}


def rules(call: Call, form: BoardForm) -> Json:
    game = Game.parse(form.game)
    drawn = [
        {"title": each.title, "line": each.line, "beads": responses.stacks(each.beads)}
        for each in pictures(game, call.tr)
    ]
    text = rules_text(PageWording.of(Position(game), call.tr))
    return {"board": responses.board(game), "text": text, "pictures": drawn}


def _resume(call: Call, form: Place, deck: Deck) -> Attempt:
    progress = Progress()
    chosen = deck.named(form.name) if form.name else progress.next_after(deck.exercises)
    words = PageWording.of(Position(chosen.start.game), call.tr)
    return Attempt(chosen, call.judge(), words, progress, parse_moves(form.played))


def _response(call: Call, form: Place, deck: Deck, current: Attempt) -> Json:
    chosen, progress, tr = current.exercise, Progress(), call.tr
    chapters = [
        {
            "title": tr(chapter.title),
            "text": tr(chapter.text),
            "theme": chapter.theme,
            "exercises": [[each.name, progress.of(each)] for each in chapter.exercises],
        }
        for chapter in deck.chapters
    ]
    return responses.position(current.words) | {
        "name": chosen.name,
        "title": deck.title(chosen, tr),
        "chapter": deck.chapters.index(deck.chapter_of(chosen)),
        "chapters": chapters,
        "task": current.task(),
        "advice": chosen.advice(current.words),
        "side": responses.side(current.side),
        "opening": len(chosen.start.moves),
        "rest": responses.pegs(chosen.rest(current.position)) if current.is_solved else None,
        "next": deck.next_after(progress, chosen).name,
        "closing": deck.closing_remark(progress, tr),
        "themes": themes_offered(form.board, tr),
        "warnings": [] if deck.is_course else file_warnings(tr),
        "boards": list(dict.fromkeys(str(each.game) for each in all_puzzles())),
    }


CALLS = (exercise, attempt, exercise_hint, rules)
