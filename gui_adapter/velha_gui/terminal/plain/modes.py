"""Playing, analysing, lessons and puzzles in plain lines."""

import sys
import time

from velha_gui.coach.analysis import AnalysisSearch
from velha_gui.coach.judge import Judge
from velha_gui.coach.lessons.course import COURSE
from velha_gui.coach.practice.attempt import Attempt
from velha_gui.coach.practice.deck import Deck
from velha_gui.coach.practice.progress import Progress
from velha_gui.coach.puzzles.collection import file_warnings
from velha_gui.coach.puzzles.decks import deck_of
from velha_gui.game import announcements
from velha_gui.game.engines import EnginePool, Lease
from velha_gui.game.session import Session
from velha_gui.game.setup import PlayOptions, assign_players, find_game
from velha_gui.game.state import GameState
from velha_gui.game.storage import Autosave
from velha_gui.game.wording import Wording
from velha_gui.language import Language
from velha_gui.terminal import ranking
from velha_gui.terminal.dialogue import stopped_by_ctrl_c
from velha_gui.terminal.drawing.theme import ASCII
from velha_gui.terminal.plain.dialogue import COLUMNS, PlainDialogue, board_text
from velha_protocol import Limit
from velha_protocol.rules import DEFAULT_GAME

_ANALYSIS_LIMIT = Limit(movetime=5000)  # the default, as nobody may be there to press Ctrl-C


def run(engines: EnginePool, tr: Language, options: PlayOptions) -> None:
    modes = {"play": _play, "analyse": _analyse, "lessons": _learn, "puzzles": _solve_puzzles}
    with Lease(engines) as lease:
        modes[options.mode](PlainDialogue(tr), lease, options)


def _play(dialogue: PlainDialogue, lease: Lease, options: PlayOptions) -> None:
    """Programs play many games this way, so only a resumed game is saved."""
    start = find_game(options, dialogue.tr, dialogue)
    state, was_over, words = start.state, start.state.is_over, Wording(start.state, dialogue.tr)
    assign_players(state, options, dialogue)
    seed = options.seed_or_random() if _should_vary(state) else options.seed
    session = Session(lease, state, seed, Autosave(start.resumed) if start.resumed else None)
    session.start_opponents()
    dialogue.say(*start.messages)
    dialogue.introduce(words)
    while not state.is_over:
        time.sleep(0 if state.people else options.pause or 0)
        _play_turn(dialogue, session, words)
    dialogue.say(*filter(None, [*announcements.result(words), announcements.next_skill(words)]))
    if was_over:  # a finished game is loaded to be reviewed
        from rich.console import Console  # slow to load, and most games do not need it

        from velha_gui.terminal import score_sheet

        console = Console(force_terminal=False, width=COLUMNS, markup=False, highlight=False)
        score_sheet.review_game(console, ASCII, words, Judge.open(lease))


def _should_vary(state: GameState) -> bool:
    """A plain game at a depth is always the same, so that a script of moves keeps working."""
    strengths = [seat.strength for seat in state.seats.values() if seat]
    return any(each.preset or each.skill or each.strategy == "random" for each in strengths)


def _play_turn(dialogue: PlainDialogue, session: Session, words: Wording) -> None:
    if search := session.computer_search():
        dialogue.computer_turn(session, search)
    else:
        session.play(dialogue.ask_move(words))
    if session.save_error:
        raise session.save_error
    if search:
        dialogue.say(announcements.last_move(words))
    dialogue.show_board(words)


def _analyse(dialogue: PlainDialogue, lease: Lease, options: PlayOptions) -> None:
    """Print the best move at each depth, and the whole ranking at the end."""
    tr, start = dialogue.tr, find_game(options, dialogue.tr)
    position, words = start.state.position, Wording.of(start.state.position, tr)
    dialogue.say(*start.messages)
    if position.is_over:
        dialogue.say(board_text(words), *announcements.result(words))
        return
    limit = options.strengths[0].limit if options.strengths else _ANALYSIS_LIMIT
    search = AnalysisSearch(lease, position, options.program, limit)
    dialogue.say(ranking.heading(words))
    dialogue.show_board(words)

    def print_best() -> None:
        dialogue.say(f"{search.progress(tr)}: {' '.join(ranking.rows(words, search)[0].split())}")

    search.on_deeper = print_best
    with stopped_by_ctrl_c(search):
        move = search.run().move
    if rows := ranking.rows(words, search, with_replies=True):
        dialogue.say(f"{search.progress(tr)}:", "", *rows, "")
    dialogue.say(ranking.conclusion(words, search, move))


def _learn(dialogue: PlainDialogue, lease: Lease, _options: PlayOptions) -> None:
    _work_through(dialogue, Judge.open(lease), COURSE)


def _solve_puzzles(dialogue: PlainDialogue, lease: Lease, options: PlayOptions) -> None:
    for warning in file_warnings(dialogue.tr):
        print(warning, file=sys.stderr)
    deck = deck_of(options.game or DEFAULT_GAME, options.theme)
    _work_through(dialogue, Judge.open(lease), deck)


def _work_through(dialogue: PlainDialogue, judge: Judge, deck: Deck) -> None:
    tr, progress, last_chapter = dialogue.tr, Progress(), None
    for exercise in (each for each in deck.exercises if not progress.is_done(each)):
        attempt = Attempt(exercise, judge, Wording.of(exercise.start, tr), progress)
        chapter, words = deck.chapter_of(exercise), attempt.words
        dialogue.say("", f"{deck.title(exercise, tr)}: {tr(chapter.title)}. {attempt.task()}")
        if deck.is_course:
            dialogue.say(*[tr(chapter.text)] * (chapter != last_chapter), exercise.advice(words))
        dialogue.introduce(words)
        while not attempt.is_solved:
            messages = attempt.play(dialogue.ask_move(words)).messages
            dialogue.say(*[attempt.task()] * attempt.is_solved, *messages)
            dialogue.show_board(words)
        last_chapter = chapter
    dialogue.say(*deck.closing_remark(progress, tr))
