"""A board with a prompt under it, which takes moves and commands."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import ClassVar

from rich.table import Table

from velha_gui.game import announcements
from velha_gui.game.wording import Wording
from velha_gui.language import N_, Refusal
from velha_gui.terminal import answers
from velha_gui.terminal.drawing.scene import Scene
from velha_gui.terminal.screen.editor import Question
from velha_gui.terminal.screen.screen import Page, Screen
from velha_protocol import Move, Position

EVERYWHERE = {
    N_("threats"): N_("show the empty cells that would complete a line"),
    N_("board"): N_("print every level"),
    N_("moves"): N_("print the moves, numbered"),
    N_("fen"): N_("print the position as one word"),
    N_("help"): N_("show this list"),
}


class Prompt(ABC):
    """Each of `COMMANDS` is a method, named with an underscore, that takes the rest of the line."""

    COMMANDS: ClassVar[Mapping[str, str]]

    def __init__(self, screen: Screen) -> None:
        self.screen, self.tr = screen, screen.tr
        self.news: list[str] = []
        self.marked: Scene | None = None
        """The board with a command's marks, until the next."""
        self.is_done = False
        self.is_covered = False
        """Whether something has been printed under the board, which a redrawing would wipe."""

    @property
    @abstractmethod
    def words(self) -> Wording:
        """Of the position on the board."""

    @abstractmethod
    def page(self) -> Page: ...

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

    def ask_and_obey(self, question: str, shortcuts: Mapping[str, str] | None = None) -> None:
        """`shortcuts` are keys that stand for commands."""
        keys = {key: self.tr(command) for key, command in (shortcuts or {}).items()}
        picking = self.screen.picking(self.position, self.is_covered)
        self.obey(
            self.screen.read_under(self.page, Question(question, picking, keys), self.is_covered)
        )

    def obey(self, text: str) -> None:
        self.news, self.marked, self.is_covered = [], None, False
        try:
            self._carry_out(text)
        except Refusal as refusal:
            self.news = [self.tr.explain(refusal)]

    def _carry_out(self, text: str) -> None:
        word, _space, argument = text.partition(" ")
        word = {"?": "help", "analyze": "analyse"}.get(word.lower(), word)
        if command := next((name for name in self.COMMANDS if self.tr.means(word, name)), None):
            getattr(self, f"_{command}")(argument.strip())
        elif not text:
            self.enter()
        elif word.isalpha():
            raise Refusal("That is neither a move nor a command. Try 'help'.")
        elif self.words.state.is_over:
            raise Refusal("The game is over.")
        else:
            self.play(answers.move(self.position, text))

    def _print(self, text: str) -> None:
        """Unbroken, so that it can be copied."""
        self.screen.console.print(text, soft_wrap=True)
        self.is_covered = True

    def _threats(self, _argument: str) -> None:
        if self.position.is_over:
            raise Refusal("The game is over.")
        self.marked, self.news = (
            Scene.of(self.position, threats=True),
            announcements.threats(self.words),
        )

    def _board(self, _argument: str) -> None:
        self.screen.print_every_level(self.page())
        self.is_covered = True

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
        self.is_covered = True

    def _quit(self, _argument: str) -> None:
        self.is_done = True
