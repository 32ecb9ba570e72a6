"""What the player chooses to practise: all of a board's puzzles, one theme, or their mistakes."""

from velha_gui.coach.practice.deck import Chapter, Deck
from velha_gui.coach.practice.mistakes import mistakes_file, own_mistakes
from velha_gui.coach.puzzles.collection import puzzles_for
from velha_gui.coach.puzzles.puzzle import GRADES
from velha_gui.coach.themes import MISTAKES, TITLES
from velha_gui.language import N_, Language, Refusal
from velha_protocol import Game

_OWN_MISTAKES = N_("My mistakes")


def deck_of(game: Game, theme: str | None) -> Deck:
    """`theme` is a key of `themes_offered`, or None for all. Each grade is a chapter."""
    if theme == MISTAKES:
        if mistakes := own_mistakes():
            return Deck(N_("Mistake {number} of {total}"), [Chapter(_OWN_MISTAKES, mistakes)])
        raise Refusal("There are no mistakes to practise yet. Play a game, and then review it.")
    puzzles = [each for each in puzzles_for(game) if not theme or theme in each.themes]
    if not puzzles:
        raise Refusal("There is no puzzle with that theme.")
    chapters = [
        Chapter(title, [each for each in puzzles if each.grade == grade])
        for grade, title in GRADES.items()
    ]
    return Deck(N_("Puzzle {number} of {total}"), chapters)


def themes_offered(game: Game, tr: Language) -> dict[str, str]:
    """The title of each theme that has puzzles on this board; last, any mistakes of the player."""
    puzzles = puzzles_for(game)
    titles = {
        str(theme): tr(title)
        for theme, title in TITLES.items()
        if any(theme in puzzle.themes for puzzle in puzzles)
    }
    return titles | ({MISTAKES: tr(_OWN_MISTAKES)} if mistakes_file().exists() else {})
