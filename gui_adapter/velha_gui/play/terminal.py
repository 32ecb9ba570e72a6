"""The game on a terminal: a board that is redrawn, and a prompt that takes commands."""

import time
from collections.abc import Callable, Mapping
from contextlib import ExitStack
from functools import cached_property
from pathlib import Path

from rich.table import Table

from velha_gui.play import answers, review, saving, wording
from velha_gui.play.answers import Refusal
from velha_gui.play.computer import Computer, open_coach, search
from velha_gui.play.drawing.scene import Scene
from velha_gui.play.language import N_, _, same_word
from velha_gui.play.screen import Screen
from velha_gui.play.sitting import Sitting
from velha_protocol import Color, Engine, Limit, RecordError
from velha_protocol.rules import CLASSIC
from velha_protocol.text import printable

HINT_LIMIT = Limit(movetime=1000, nodes=2_000_000)

COMMANDS = {
    N_("hint"): N_("suggest a move"),
    N_("threats"): N_("show the empty cells that would complete a line"),
    N_("undo"): N_("take back your last move"),
    N_("save"): N_("write the game to the file named after it; a .pgn name gives PGN"),
    N_("resign"): N_("give up"),
    N_("help"): N_("show this list"),
    N_("quit"): N_("leave; velha-play --resume continues the game"),
}


class TerminalGame:
    """Runs a sitting until the player leaves. Each of `COMMANDS` is a method."""

    def __init__(
        self,
        stack: ExitStack,
        screen: Screen,
        sitting: Sitting,
        computers: Mapping[Color, Computer],
        autosave: saving.Autosave,
    ) -> None:
        self._stack = stack
        self._screen = screen
        self._sitting = sitting
        self._computers = computers
        self._autosave = autosave
        self._scene = Scene.of(sitting.position)
        self._news: list[str] = []
        self._warning = ""
        self._written: set[Path] = set()
        self._leaving = self._board_is_covered = False

    def run(self, news: list[str], pause: float) -> None:
        """Play, beginning with some `news`. The computer waits `pause` seconds before a move."""
        sitting = self._sitting
        self._news = news
        if sitting.people and not sitting.is_over:
            news.append(_("Type a move such as {move}, or 'help'.").format(move=self._example))
        while not self._leaving:
            self._redraw()
            if not sitting.is_over and (computer := self._computers.get(sitting.position.turn)):
                time.sleep(pause)
                self._computer_turn(computer)
            else:
                self._person_turn()

    @property
    def _example(self) -> str:
        return "5" if self._sitting.position.game == CLASSIC else "1 1"

    @cached_property
    def _coach(self) -> Engine:
        return open_coach(self._stack)

    def _redraw(self) -> None:
        if self._board_is_covered:
            self._board_is_covered = False
            return
        sitting = self._sitting
        lines = wording.verdict(sitting) if sitting.is_over else []
        if len(sitting.position.moves) > sitting.opening:
            lines[:1] = [". ".join([wording.last_move(sitting), *lines[:1]])]
        self._screen.show(sitting, self._scene, filter(None, [*lines, *self._news, self._warning]))

    def _computer_turn(self, computer: Computer) -> None:
        with self._screen.thinking(wording.thinking(self._sitting)) as progress:
            computer.move(self._sitting, progress)
        if not self._sitting.people or self._sitting.is_over:
            self._news = []
        self._changed()

    def _person_turn(self) -> None:
        sitting = self._sitting
        if sitting.is_over:
            text = self._screen.read(_("Enter for a review, or 'undo', 'save', 'quit':"))
        else:
            text = self._screen.read(wording.move_question(sitting))
        self._news, self._scene = [], Scene.of(sitting.position)
        try:
            self._obey(text)
        except Refusal as refusal:
            self._news = [str(refusal)]

    def _obey(self, text: str) -> None:
        sitting = self._sitting
        word, _space, argument = text.partition(" ")
        if command := self._command("help" if word == "?" else word):
            command(argument.strip())
        elif sitting.is_over and (not text or same_word(text, N_("review"))):
            self._review()
        elif word.isalpha():
            raise Refusal(_("That is neither a move nor a command. Try 'help'."))
        elif text:
            self._require_play()
            sitting.play(answers.move(sitting.position, text))
            self._changed()

    def _command(self, word: str) -> Callable[[str], None] | None:
        name = next((name for name in COMMANDS if same_word(word, name)), None)
        return getattr(self, f"_{name}") if name else None

    def _changed(self) -> None:
        """A game that cannot be saved goes on, but the player must know."""
        self._scene = Scene.of(self._sitting.position)
        try:
            self._autosave.update(self._sitting.record())
            self._warning = ""
        except (OSError, RecordError) as error:
            self._warning = _("Not saved: {cause}").format(cause=printable(str(error)))

    def _require_play(self) -> None:
        if self._sitting.is_over:
            raise Refusal(_("The game is over."))

    def _hint(self, _argument: str) -> None:
        self._require_play()
        position = self._sitting.position
        with self._screen.thinking("{progress}") as progress:
            answer = search(self._coach, position, HINT_LIMIT, progress.note)
        self._scene = Scene.of(position, hint=answer.move)
        hint = _("Hint: {move}").format(move=wording.move(position.game, answer.move))
        self._news = [f"{hint}  {wording.score(answer.score)}" if answer.score else hint]

    def _threats(self, _argument: str) -> None:
        self._require_play()
        self._scene = Scene.of(self._sitting.position, threats=True)
        self._news = wording.threats(self._sitting)

    def _undo(self, _argument: str) -> None:
        if not all(computer.engine.takes_openings for computer in self._computers.values()):
            raise Refusal(_("This engine cannot take a move back."))
        if not self._sitting.undo():
            raise Refusal(_("There is no move to take back."))
        self._changed()
        self._news = [_("Taken back.")]

    def _save(self, name: str) -> None:
        try:
            path = Path(name.strip("'\"") or f"velha-{saving.fresh_name()}").expanduser()
            if path.exists() and path not in self._written:
                raise Refusal(_("That file exists already. Choose another name."))
            saving.write(path, self._sitting.record())
        except (OSError, RuntimeError, ValueError) as error:
            cause = getattr(error, "strerror", None) or str(error)
            raise Refusal(_("Not saved: {cause}").format(cause=printable(cause))) from None
        self._written.add(path)
        self._news = [_("Saved in {file}").format(file=printable(str(path)))]

    def _resign(self, _argument: str) -> None:
        self._require_play()
        self._sitting.loser, self._sitting.reason = self._sitting.position.turn, "resigned"
        self._changed()

    def _help(self, _argument: str) -> None:
        rows = {self._example: _("play there; x counts from the left, y from the back")}
        if self._sitting.position.game == CLASSIC:
            rows = {self._example: _("play on that cell")}
        rows |= {_(name): _(purpose) for name, purpose in COMMANDS.items()}
        table = Table.grid(padding=(0, 2), pad_edge=True)
        for row in rows.items():
            table.add_row(*row)
        self._screen.console.print(table)
        self._screen.say(_("Marks: [ ] last move, * * winning line, > < hint, ! ! threat."))
        self._board_is_covered = True

    def _quit(self, _argument: str) -> None:
        self._leaving = True

    def _review(self) -> None:
        review.show(self._screen.console, self._screen.theme, self._sitting, self._coach)
        self._leaving = True
