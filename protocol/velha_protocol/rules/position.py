"""A board, the moves that led to it, and who has won."""

from collections.abc import Hashable, Iterable, Mapping
from types import MappingProxyType

from velha_protocol.rules.drawing import draw
from velha_protocol.rules.geometry import Cell, Line, partners, pegs
from velha_protocol.rules.notation import Color, Move, as_move, parse_moves
from velha_protocol.rules.settings import DEFAULT_GAME, Game, as_game
from velha_protocol.text import Cause, quoted

_BEADS = {"w": Color.WHITE, "b": Color.BLACK}
_TURNS = (Color.WHITE, Color.BLACK)
_NAMES = {Color.WHITE: Cause("white"), Color.BLACK: Cause("black")}
_WHITE = Color.WHITE  # a member of an enum is slow to look up


class IllegalMoveError(ValueError):
    """A move off the board, on a full peg, or after the end of the game."""


class Position:
    """A board, and the moves that led to it. `push` and `pop` change it in place."""

    def __init__(
        self, game: Game | str = DEFAULT_GAME, moves: Iterable[Move | str] | str = ()
    ) -> None:
        self.game = as_game(game)
        self.moves: list[Move] = []
        """The moves pushed so far. Change them only with `push` and `pop`."""
        self.start_fen: str | None = None
        """The board before `moves`, if it came from `from_fen`."""
        self.winning_line: Line | None = None
        """The `k` cells, as (x, y, level), that won the game."""
        self._beads: dict[Cell, Color] = {}
        self._white: set[Cell] = set()
        self._black: set[Cell] = set()
        self._pegs = dict.fromkeys(pegs(self.game), "")  # each peg's beads, as in a fen
        self._settings = str(self.game)
        self._size = self.game.cells
        for move in parse_moves(moves) if isinstance(moves, str) else moves:
            self.push(move)

    @classmethod
    def from_fen(cls, game: Game | str, text: str) -> "Position":
        """Read a board as `fen` writes it. The counts of beads say whose turn it is."""
        position = cls(game)
        for peg, beads in zip(pegs(position.game), _fen_pegs(position.game, text), strict=True):
            for level, bead in enumerate(beads, 1):
                position._drop(peg, (*peg, level), _BEADS[bead])
        position._check_fen_board()
        position.start_fen = position.fen() if position._beads else None
        return position

    @property
    def turn(self) -> Color:
        """The side to move."""
        return _TURNS[len(self._beads) % 2]

    @property
    def beads(self) -> Mapping[Cell, Color]:
        """The colour on each taken cell (x, y, level)."""
        return MappingProxyType(self._beads)

    @property
    def is_over(self) -> bool:
        """Whether a side has a line, or the board is full."""
        return self.winning_line is not None or len(self._beads) == self._size

    @property
    def winner(self) -> Color | None:
        """The side that has a line."""
        return self._beads[self.winning_line[0]] if self.winning_line else None

    @property
    def result(self) -> str:
        """`1-0`, `0-1`, `1/2-1/2`, or `*` while the game goes on."""
        if self.winner:
            return "1-0" if self.winner is Color.WHITE else "0-1"
        return "1/2-1/2" if self.is_over else "*"

    def legal_moves(self) -> list[Move]:
        """The pegs with room, in reading order; none once the game is over."""
        if self.winning_line:
            return []
        height = self.game.height
        return [peg for peg, beads in self._pegs.items() if len(beads) < height]

    def peg(self, move: Move) -> tuple[Color, ...]:
        """The beads on a peg, from the bottom."""
        return tuple(_BEADS[bead] for bead in self._pegs[move])

    def landing(self, move: Move) -> Cell:
        """The cell on which this move's bead would land; `IllegalMoveError` says why not."""
        x, y = move
        beads = self._pegs.get(move)
        if beads is None:
            why = Cause(
                "off the board: x goes from 1 to {width}, y to {length}",
                width=self.game.width,
                length=self.game.length,
            )
        elif self.winning_line:
            why = Cause("after the end of the game: {side} has won", side=_NAMES[self.turn.other])
        elif len(beads) == self.game.height:
            why = Cause("on a full peg")
        else:
            return x, y, len(beads) + 1
        raise IllegalMoveError(Cause("move {move} is {why}", move=Move(x, y), why=why))

    def push(self, move: Move | str) -> None:
        """Play a move, or raise `IllegalMoveError` and change nothing."""
        if not (type(move) is Move and type(move.x) is type(move.y) is int):
            move = as_move(move)
        cell = self.landing(move)
        color = _TURNS[len(self._beads) % 2]
        self._drop(move, cell, color)
        self.moves.append(move)
        if len(self._white) >= self.game.k:  # before that nobody has the beads for a line
            self.winning_line = self.line_at(cell, color)

    def pop(self) -> Move:
        """Take back the last move, and return it."""
        if not self.moves:
            raise IndexError("there is no move to take back")
        move = self.moves.pop()
        beads = self._pegs[move]
        cell = (move.x, move.y, len(beads))
        (self._white if self._beads.pop(cell) is _WHITE else self._black).remove(cell)
        self._pegs[move] = beads[:-1]
        self.winning_line = None
        return move

    def line_at(self, cell: Cell, color: Color) -> Line | None:
        """A line that `color` has, or would have with a bead on `cell`."""
        if type(color) is not Color:
            color = Color(color)
        own = self._white if color is _WHITE else self._black
        for others, line in partners(self._settings, cell):
            if others <= own:
                return line
        return None

    def copy(self) -> "Position":
        """An independent position with the same board and moves."""
        clone = object.__new__(type(self))
        clone.__dict__.update(self.__dict__)
        clone.moves = self.moves.copy()
        clone._beads = self._beads.copy()
        clone._white, clone._black = self._white.copy(), self._black.copy()
        clone._pegs = self._pegs.copy()
        return clone

    __copy__ = copy

    def key(self) -> Hashable:
        """A key for a dictionary or a set. Two positions have equal keys when they are equal."""
        return f"{self._settings} {','.join(self._pegs.values())}"

    def fen(self) -> str:
        """The board as one word: rows joined by `/`, pegs by `,`, beads from the bottom."""
        words = [beads or "-" for beads in self._pegs.values()]
        width = self.game.width
        return "/".join(",".join(words[i : i + width]) for i in range(0, len(words), width))

    def __eq__(self, other: object) -> bool:
        """Positions are equal when their boards are, in whatever order the beads came."""
        if not isinstance(other, Position):
            return NotImplemented
        return self.game == other.game and self._beads == other._beads

    def __repr__(self) -> str:
        return f"Position.from_fen({str(self.game)!r}, {self.fen()!r})"

    def __str__(self) -> str:
        return draw(self.game, self._beads)

    def _repr_svg_(self) -> str:
        """The picture that a notebook shows."""
        from velha_protocol.rules.svg import picture

        last = (*self.moves[-1], len(self._pegs[self.moves[-1]])) if self.moves else None
        caption = "Draw" if self.is_over else f"{self.turn} to move"
        caption = f"{self.winner} has won" if self.winner else caption
        return picture(self.game, self._beads, last, self.winning_line or (), caption.capitalize())

    def _drop(self, peg: Move, cell: Cell, color: Color) -> None:
        self._beads[cell] = color
        if color is _WHITE:
            self._white.add(cell)
            self._pegs[peg] += "w"
        else:
            self._black.add(cell)
            self._pegs[peg] += "b"

    def _check_fen_board(self) -> None:
        """Refuse a board that alternate turns cannot give, and find its line if it has one."""
        white, black = len(self._white), len(self._black)
        if white - black not in (0, 1):
            raise ValueError(
                Cause(
                    "the fen has {white} white and {black} black beads: "
                    "white needs as many as black, or one more",
                    white=white,
                    black=black,
                )
            )
        for cell, color in self._beads.items():
            if line := self.line_at(cell, color):
                if color is self.turn:
                    raise ValueError(
                        Cause(
                            "in the fen, play went on after {side} had a line", side=_NAMES[color]
                        )
                    )
                self.winning_line = line


def after(position: Position, *moves: Move) -> Position:
    """A copy, with these moves played."""
    later = position.copy()
    for move in moves:
        later.push(move)
    return later


def rewound(position: Position, plies: int) -> Position:
    """A copy, with only the first `plies` of its moves."""
    earlier = position.copy()
    while len(earlier.moves) > plies:
        earlier.pop()
    return earlier


def successors(position: Position) -> list[Position]:
    return [after(position, move) for move in position.legal_moves()]


def _fen_pegs(game: Game, text: str) -> list[str]:
    """The beads of each peg of a fen, in reading order."""
    rows = [row.split(",") for row in text.strip().lower().split("/")]
    if len(rows) != game.length or any(len(row) != game.width for row in rows):
        raise ValueError(
            Cause(
                "the fen {text} does not fit {game}, which needs {length} rows of {width} pegs",
                text=quoted(text),
                game=game,
                length=game.length,
                width=game.width,
            )
        )
    words = [word for row in rows for word in row]
    for peg, word in zip(pegs(game), words, strict=True):
        if word != "-" and (not word or word.strip("wb") or len(word) > game.height):
            raise ValueError(
                Cause(
                    "peg {peg} of the fen is {text}: write '-', or up to {height} of 'w' and 'b'",
                    peg=peg,
                    text=quoted(word),
                    height=game.height,
                )
            )
    return [word.strip("-") for word in words]
