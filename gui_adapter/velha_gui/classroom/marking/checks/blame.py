"""Which requirement a fault counts against, so that one flaw fails one requirement."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from typing import Literal

from velha_gui.authoring.check.directions import direction_of
from velha_gui.authoring.check.findings import Task
from velha_gui.classroom.marking.marks import Evidence
from velha_gui.classroom.marking.playing.exam import Exam
from velha_gui.classroom.marking.playing.tasks import duty_in
from velha_gui.classroom.marking.playing.trial_game import Outcome, TrialGame
from velha_gui.entrants.faults import Fault
from velha_gui.language import N_, Phrase
from velha_protocol import Position
from velha_protocol.rules import Line, lines, successors

Topic = Literal[
    "whole games",
    "board",
    "colours",
    "depth",
    "winner",
    Task,
    "stops at a draw",
    "stops at a win",
    "stops at a loss",
]

STOPS: dict[Outcome, Topic] = {
    "win": "stops at a win",
    "loss": "stops at a loss",
    "draw": "stops at a draw",
}
_PLAYS_ON: dict[Outcome, str] = {
    "win": N_("It has won, but asks for another move."),
    "loss": N_("It has lost, but asks for another move."),
    "draw": N_("The board is full, but it asks for another move."),
}
_FEW_CELLS = 4


class Blame:
    """Make it when the games have been played. `topics` are those that the rubric answers for."""

    def __init__(self, exam: Exam, topics: Collection[Topic]) -> None:
        self._exam, self.topics = exam, topics
        self.broken = [game for game in exam.plain_games if game.breakdown]
        self._charged: dict[Topic, list[TrialGame]] = defaultdict(list)
        for game in self.broken:
            if topic := self._topic_of(game):
                self._charged[topic if topic in topics else "whole games"].append(game)
        self._blind = self._blind_directions()

    def breakdowns(self, topic: Topic) -> Iterator[Evidence]:
        return map(broken_off, self._charged[topic])

    def failure_to_stop(self, game: TrialGame) -> Evidence | None:
        """What a console program did wrong when this game was over."""
        if not (game.end and game.outcome):
            return None
        if game.end.state == "fails":
            words = N_("The game is over, but it does not stop in good order: {detail}.")
            return game.evidence(Phrase(words, {"detail": game.end.detail}))
        if self._exam.speech.asks_for_a_move(game, game.end) and not self._draws_anew(game):
            return game.evidence(Phrase(_PLAYS_ON[game.outcome]))
        if self._moves_on_a_full_board(game):
            return game.evidence(Phrase("The board is full, but it makes another move."))
        return None

    def is_blind_to(self, line: Line) -> bool:
        """Whether it does not know that such a line wins, and has already failed for that."""
        return direction_of(line) in self._blind

    def _draws_anew(self, game: TrialGame) -> bool:
        """Whether it has drawn the board of a new game."""
        board, rows, dialect = game.terms.game, game.last_output.rows, self._exam.dialect
        picture = dialect.picture_of(board) if dialect else None
        # A picture without a frame also matches the text below the drawing.
        return picture is not None and any(len(each) <= 1 for each in picture.drawings(rows, board))

    def _moves_on_a_full_board(self, game: TrialGame) -> bool:
        """Whether it answers our last move of a draw with one of its own, and then exits."""
        dialect, position = self._exam.dialect, game.position
        if not (dialect and game.turns and game.end and game.end.state == "exits"):
            return False
        if game.outcome != "draw" or position.turn is not game.terms.color:
            return False
        board, output = position.game, game.end.output
        if picture := dialect.picture_of(board):
            was_right = picture.shows(game.turns[-1].output.rows, board, position.moves[:-1])
            return was_right and picture.contradicts(output.rows, board, position.moves)
        said = dialect.said_moves(output, board, []) if dialect.says else []
        return len(said) == 1 and said[0] not in position.moves[-2:]  # it may repeat those

    def _blind_directions(self) -> set[str]:
        """Those in which a line seldom stops it, though lines in most directions do."""
        balance = Counter[str]()
        for game in self._exam.plain_games:
            line, outcome = game.position.winning_line, game.outcome
            if line and line[1:] and outcome and {"winner", STOPS[outcome]} & {*self.topics}:
                if self.failure_to_stop(game):
                    balance[direction_of(line)] -= 1
                elif not self._moves_after_losing(game):  # it may have stopped at its own line
                    balance[direction_of(line)] += 1
        return set(-balance) if len(-balance) <= len(+balance) else set()

    def _moves_after_losing(self, game: TrialGame) -> bool:
        dialect, position = self._exam.dialect, game.position
        if not dialect or game.outcome != "loss":
            return False
        return bool(dialect.named_moves(game.last_output, position.game, position.moves))

    def _topic_of(self, game: TrialGame) -> Topic | None:
        exam, breakdown = self._exam, game.breakdown
        if not breakdown or (breakdown.has_stopped and is_dead(game.position)):
            return None
        if game.terms.color not in exam.colors:
            return "colours"
        usual = [
            each
            for each in self.broken
            if each.terms.depth == exam.depth and each.terms.color in exam.colors
        ]
        if game.terms.depth != exam.depth:
            if breakdown.fault is Fault.TIME and game.terms.depth > exam.depth:
                return None  # a deeper search may rightly take longer
            if not usual:
                return "depth"
        if breakdown.fault is Fault.WRONG_DRAWING and exam.dialect and exam.dialect.has_words:
            return "board"
        if breakdown.has_stopped and self._announces_a_winner(game):
            return "winner"
        duties = [duty_in(each.position) for each in usual]
        tasks = {duty.task if duty else None for duty in duties}
        return (len(tasks) == 1 and tasks.pop()) or "whole games"

    def _announces_a_winner(self, game: TrialGame) -> bool:
        speech = self._exam.speech
        said = {True: Counter[tuple[str, ...]](), False: Counter[tuple[str, ...]]()}
        for other in self._exam.plain_games:
            if other.end:
                words = {line.words for line in speech.last_words(other.end.output)}
                said[other.outcome == "draw"].update({*words, ()})  # `()` counts the games
        outputs = (game.last_output, *(turn.output for turn in game.turns[-1:]))
        last = {line.words for output in outputs for line in speech.last_words(output)}
        draws, wins = said[True], said[False]
        # A line that it invents may also end a draw, so the words need only be rare after one.
        return any(wins[each] and 2 * draws[each] <= draws[()] for each in last)


def broken_off(game: TrialGame) -> Evidence:
    detail = game.breakdown.detail if game.breakdown else ""
    words = N_("It does not play this game to its end: {detail}.")
    return game.evidence(Phrase(words, {"detail": detail.rstrip(".")}))


def is_dead(position: Position) -> bool:
    """Whether nobody can win any more. A program may then call the game a draw."""
    if position.is_over:
        return not position.winner
    if position.game.cells - len(position.moves) <= _FEW_CELLS:
        return all(map(is_dead, successors(position)))
    return all(len({*map(position.beads.get, line)} - {None}) > 1 for line in lines(position.game))
