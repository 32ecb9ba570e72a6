"""The game on a terminal: a board that is redrawn, and a prompt that takes commands."""

import time
from pathlib import Path

from rich.table import Table

from velha_gui.game import storage
from velha_gui.game.session import Session
from velha_gui.language import N_, Refusal
from velha_gui.play import answers, review
from velha_gui.play.dialogue import move_question
from velha_gui.play.drawing.scene import Scene
from velha_gui.play.process import hurried_by_ctrl_c
from velha_gui.play.screen import Screen
from velha_protocol.text import printable

COMMANDS = {
    N_("hint"): N_("suggest a move"),
    N_("threats"): N_("show the empty cells that would complete a line"),
    N_("board"): N_("print every level"),
    N_("undo"): N_("take back your last move"),
    N_("save"): N_("write the game to the file named after it; a .pgn name gives PGN"),
    N_("resign"): N_("give up"),
    N_("help"): N_("show this list"),
    N_("quit"): N_("leave; velha-play --resume continues the game"),
}


class TerminalGame:
    """Runs a session until the player leaves. Each of `COMMANDS` is a method."""

    def __init__(self, screen: Screen, session: Session) -> None:
        self._screen, self._session = screen, session
        self._state, self._words, self.tr = session.state, session.words, screen.tr
        self._example = "5" if session.words.is_classic else "1 1"
        self._scene: Scene | None = None
        """The board with a command's marks, until the next."""
        self._news: list[str] = []
        self._written: set[Path] = set()
        self._leaving = self._board_is_covered = False

    def run(self, news: list[str], pause: float) -> None:
        """Play, beginning with some `news`. The computer waits `pause` seconds before a move."""
        state, self._news = self._state, news
        if state.people and not state.is_over:
            news.append(self.tr("Type a move such as {move}, or 'help'.", move=self._example))
        while not self._leaving:
            self._redraw()
            time.sleep(0 if state.is_over else pause)
            if search := self._session.computer_search():
                self._screen.computer_turn(self._session, search)
                if not state.people or state.is_over:
                    self._news = []
            else:
                self._person_turn()

    def _redraw(self) -> None:
        if self._board_is_covered:
            self._board_is_covered = False
            return
        state, words = self._state, self._words
        said = words.verdict() if state.is_over else []
        if len(state.position.moves) > state.opening:
            said[:1] = [". ".join([words.last_move(), *said[:1]])]
        said += self._news
        if error := self._session.save_error:
            said.append(self.tr("Not saved: {cause}", cause=printable(str(error))))
        self._screen.show(words, self._scene or Scene.of(state.position), said)

    def _person_turn(self) -> None:
        if self._state.is_over:
            text = self._screen.read(self.tr("Enter for a review, or 'undo', 'save', 'quit':"))
        else:
            text = self._screen.read(move_question(self._words))
        self._news, self._scene = [], None
        try:
            self._obey(text)
        except Refusal as refusal:
            self._news = [self.tr.explain(refusal)]

    def _obey(self, text: str) -> None:
        word, _space, argument = text.partition(" ")
        named = (name for name in COMMANDS if self.tr.means("help" if word == "?" else word, name))
        if command := next(named, None):
            getattr(self, f"_{command}")(argument.strip())
        elif self._state.is_over and (not text or self.tr.means(text, N_("review"))):
            review.show(self._screen.console, self._screen.theme, self._session)
            self._leaving = True
        elif word.isalpha():
            raise Refusal("That is neither a move nor a command. Try 'help'.")
        elif text:
            self._session.require_play()
            self._session.play(answers.move(self._state.position, text))

    def _hint(self, _argument: str) -> None:
        search, words = self._session.hint_search(), self._words
        with (
            self._screen.showing(search, lambda: words.progress(search)),
            hurried_by_ctrl_c(search),
        ):
            answer = search.run()
        self._scene = Scene.of(self._state.position, hint=answer.move)
        hint = self.tr("Hint: {move}", move=words.move(answer.move))
        self._news = [f"{hint}  {words.score(answer.score)}" if answer.score else hint]

    def _threats(self, _argument: str) -> None:
        self._session.require_play()
        self._scene = Scene.of(self._state.position, threats=True)
        self._news = self._words.threats()

    def _board(self, _argument: str) -> None:
        scene = Scene.of(self._state.position)
        self._screen.console.print(self._screen.board(self._words, scene, rows_below=-1000))
        self._board_is_covered = True

    def _undo(self, _argument: str) -> None:
        self._session.undo()
        self._news = [self.tr("Taken back.")]

    def _save(self, name: str) -> None:
        try:
            path = Path(name.strip("'\"") or f"velha-{storage.fresh_name()}").expanduser()
            if path.exists() and path not in self._written:
                raise Refusal("That file exists already. Choose another name.")
            storage.write(path, self._state.record())
        except (OSError, RuntimeError, ValueError) as error:
            cause = getattr(error, "strerror", None) or str(error)
            raise Refusal("Not saved: {cause}", cause=printable(cause)) from None
        self._written.add(path)
        self._news = [self.tr("Saved in {file}", file=printable(str(path)))]

    def _resign(self, _argument: str) -> None:
        self._session.resign()

    def _help(self, _argument: str) -> None:
        tr, table = self.tr, Table.grid(padding=(0, 2), pad_edge=True)
        where = tr("play there; x counts from the left, y from the back")
        table.add_row(self._example, tr("play on that cell") if self._words.is_classic else where)
        for name, purpose in COMMANDS.items():
            table.add_row(tr(name), tr(purpose))
        self._screen.console.print(table)
        self._screen.say(tr("Marks: [ ] last move, * * winning line, > < hint, ! ! threat."))
        self._board_is_covered = True

    def _quit(self, _argument: str) -> None:
        self._leaving = True
