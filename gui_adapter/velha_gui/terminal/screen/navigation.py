"""Moving back and forward through a game, and trying other moves in a branch."""

from typing import ClassVar

from velha_gui.game.engines import EnginePool
from velha_gui.game.wording import Wording
from velha_gui.language import N_, Refusal
from velha_gui.terminal import answers
from velha_gui.terminal.screen.prompt import Prompt
from velha_gui.terminal.screen.screen import Screen
from velha_protocol import Move, Position
from velha_protocol.rules import after, rewound

NAVIGATION_COMMANDS = {
    N_("back"): N_("go back a move, or this many; or press Left"),
    N_("forward"): N_("go forward a move, or this many; or press Right"),
    N_("start"): N_("go to the first position"),
    N_("end"): N_("go to the game's last position"),
}


class NavigationPrompt(Prompt):
    KEYS: ClassVar = {"left": "back", "right": "forward", "home": "start", "end": "end"}

    def __init__(self, screen: Screen, engines: EnginePool, game: Position) -> None:
        super().__init__(screen, engines)
        self.set_game(game)

    def set_game(self, game: Position) -> None:
        self._first, self._game = rewound(game, 0), list(game.moves)
        self._moves_shown = self._game
        """The game's moves, or a branch from them."""
        self.go_to(len(self._game))

    @property
    def ply(self) -> int:
        return len(self.position.moves)

    @property
    def branch_ply(self) -> int | None:
        """The ply at which the position on the board leaves the game, if it does."""
        moves = self.position.moves
        return next((n for n, move in enumerate(moves) if [move] != self._game[n : n + 1]), None)

    def go_to(self, ply: int) -> None:
        """Leave any branch, and show the game's position after `ply` moves."""
        self._moves_shown = self._game
        self._show(ply)

    def play(self, move: Move) -> None:
        if [move] != self._moves_shown[self.ply : self.ply + 1]:
            self._moves_shown = [*self.position.moves, move]
        self._show(self.ply + 1)

    def location(self) -> str:
        """The moves of the branch; or the last move, and how far into the game it is."""
        words, moves, first = self.words, self.position.moves, len(self._first.beads)
        if (left_at := self.branch_ply) is not None:
            return self.tr("Trying {moves}", moves=words.numbered(first + left_at, moves[left_at:]))
        if not moves:
            return self.tr("The first position")
        last = words.numbered(first + self.ply - 1, moves[-1:])
        total = len(self._game)
        return self.tr("After {move}, {ply} of {total}", move=last, ply=self.ply, total=total)

    def _show(self, ply: int) -> None:
        position = after(self._first, *self._moves_shown[:ply])
        self.words = Wording.of(position, self.tr)
        if self.branch_ply is None:
            self._moves_shown = self._game

    def _back(self, count: str) -> None:
        if not self.ply:
            raise Refusal("This is the first position.")
        self._show(max(0, self.ply - self._plies(count)))

    def _forward(self, count: str) -> None:
        if self.ply == len(self._moves_shown):
            raise Refusal("This is the last position.")
        self._show(self.ply + self._plies(count))

    def _plies(self, count: str) -> int:
        return answers.number(count or "1", 1, self.position.game.cells)

    def _start(self, _argument: str) -> None:
        self.go_to(0)

    def _end(self, _argument: str) -> None:
        self.go_to(len(self._game))
