"""A board with a prompt under it, which takes moves and commands."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import replace
from typing import ClassVar

from rich.table import Table

from velha_gui.coach.counting import threats_and_count
from velha_gui.coach.lessons.rules import pictures, rules_text
from velha_gui.coach.practice.attempt import Answer
from velha_gui.game.engines import EnginePool
from velha_gui.game.state import GameState
from velha_gui.game.wording import Wording
from velha_gui.language import N_, Refusal
from velha_gui.terminal import answers
from velha_gui.terminal.drawing.scene import Scene
from velha_gui.terminal.screen.line_editor import Question
from velha_gui.terminal.screen.screen import Frame, Screen
from velha_protocol import Move, Position

COMMON_COMMANDS = {
    N_("threats"): N_("show the empty cells that would complete a line"),
    N_("count"): N_("keep the threats and the count of safe moves on the screen, or hide them"),
    N_("rules"): N_("print the rules of this board"),
    N_("board"): N_("print every level"),
    N_("moves"): N_("print the moves, numbered"),
    N_("fen"): N_("print the position as one word"),
    N_("help"): N_("show this list"),
}


class Prompt(ABC):
    """The command `undo` runs the method `_undo`, and so on. It gets the rest of the line."""

    COMMANDS: ClassVar[Mapping[str, str]]
    """Each command with its help text."""
    words: Wording
    """For the position on the board. Each subclass keeps it up to date."""

    def __init__(self, screen: Screen, engines: EnginePool) -> None:
        self.screen, self.tr, self.engines = screen, screen.tr, engines
        self.messages: list[str] = []
        self.marked: Scene | None = None
        """The board with a command's marks, until the next command."""
        self.is_done = False
        self.has_printout = False
        """Whether something has been printed under the board, which a redraw would erase."""

    @abstractmethod
    def frame(self) -> Frame: ...

    @abstractmethod
    def play(self, move: Move) -> None: ...

    def enter(self) -> None:
        """What an empty line does."""
        return

    @property
    def position(self) -> Position:
        return self.words.state.position

    @property
    def example(self) -> str:
        return "5" if self.words.is_classic else "1 1"

    def ask_and_execute(self, question: str, shortcuts: Mapping[str, str] | None = None) -> None:
        """`shortcuts` are keys that stand for commands."""
        keys = {key: self.tr(command) for key, command in (shortcuts or {}).items()}
        picker = self.screen.picker(self.position, self.has_printout)
        asked = Question(question, picker, keys)
        self.execute(self.screen.read_under(self.whole_frame, asked, self.has_printout))

    def whole_frame(self) -> Frame:
        """The frame, with the threats and the count if the player has asked to keep them."""
        frame = self.frame()
        if not self.screen.shows_count or self.position.is_over:
            return frame
        lines = dict.fromkeys([*frame.messages, *threats_and_count(self.words)])
        return replace(frame, scene=frame.scene.with_threats(), messages=list(lines))

    def execute(self, text: str) -> None:
        self.messages, self.marked, self.has_printout = [], None, False
        try:
            self._dispatch(text)
        except Refusal as refusal:
            self.messages = [self.tr.explain(refusal)]

    def _dispatch(self, text: str) -> None:
        word, _space, argument = text.partition(" ")
        word = {"?": "help", "analyze": "analyse"}.get(word.lower(), word)
        if command := next((name for name in self.COMMANDS if self.tr.means(word, name)), None):
            getattr(self, f"_{command}")(argument.strip())
        elif not text:
            self.enter()
        elif word.isalpha():
            raise Refusal("That is neither a move nor a command. Try 'help'.")
        else:
            self.words.state.require_unfinished()
            self.play(answers.move(self.position, text))

    def show_hint(self, move: Move) -> None:
        self.marked = Scene.of(self.position, hint=move)
        self.messages = [self.tr("Hint: {move}", move=self.words.move(move))]

    def show_answer(self, answer: Answer) -> None:
        self.messages = answer.messages
        if answer.refutation and answer.refutation.threat:
            self.marked = Scene.of(self.position)
            self.marked.point_at(answer.refutation.threat.cell)

    def _print(self, text: str) -> None:
        """Print without line breaks, so that the text can be copied."""
        self.screen.console.print(text, soft_wrap=True)
        self.has_printout = True

    def _threats(self, _argument: str) -> None:
        GameState(self.position).require_unfinished()  # a resigned game still has threats
        self.marked = Scene.of(self.position).with_threats()
        self.messages = threats_and_count(self.words)

    def _count(self, _argument: str) -> None:
        self.screen.shows_count = not self.screen.shows_count

    def _rules(self, _argument: str) -> None:
        game, words = self.position.game, self.words
        self.screen.say(*rules_text(words))
        for title, (first, *_, last) in pictures(game, self.tr):
            ends = {"first": words.cell(first), "last": words.cell(last)}
            self.screen.say(self.tr("{kind}: from {first} to {last}", kind=title, **ends))
        self.has_printout = True

    def _board(self, _argument: str) -> None:
        self.screen.print_every_level(self.frame())
        self.has_printout = True

    def _moves(self, _argument: str) -> None:
        if not (moves := self.position.moves):
            raise Refusal("No move has been played.")
        self._print(self.words.numbered(len(self.position.beads) - len(moves), moves))

    def _fen(self, _argument: str) -> None:
        self._print(self.position.fen())

    def _help(self, _argument: str) -> None:
        tr, table = self.tr, Table.grid(padding=(0, 2), pad_edge=True)
        where = tr("play there; x counts from the left, y from the back")
        table.add_row(self.example, tr("play on that cell") if self.words.is_classic else where)
        for name, purpose in self.COMMANDS.items():
            table.add_row(tr(name), tr(purpose))
        self.screen.console.print(table)
        self.screen.say(tr("To pick a peg, click it; or press Down, then the arrows and Enter."))
        self.screen.say(tr("Marks: [ ] last move, * * winning line, > < hint, ! ! threat."))
        self.has_printout = True

    def _quit(self, _argument: str) -> None:
        self.is_done = True
