"""How a program talks: what it is told at the start, how it takes a move, and how it gives one."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated, Any, Literal, Self

import msgspec
from msgspec import Meta

from velha_gui.console import templates
from velha_gui.console.drawing import Drawing
from velha_gui.console.output import Output
from velha_gui.console.pairs import possible_moves
from velha_gui.console.picture import Picture, parse_picture
from velha_gui.validation import Parse, errors_in, field_values
from velha_protocol import Color, Game, Move, Position
from velha_protocol.rules import IllegalMoveError, after
from velha_protocol.text import quoted


def _numbers_as_text(value: object) -> object:
    """In TOML, a menu's `1` may stand without quotes."""
    if isinstance(value, list | tuple):
        return [_numbers_as_text(each) for each in value]
    return str(value) if type(value) is int else value


def _lines(value: object) -> object:
    return _numbers_as_text(value if isinstance(value, list) else [value])


def _rows(value: object) -> object:
    """A picture may also be one text of several lines."""
    return value.splitlines() if isinstance(value, str) else _lines(value)


def _lower_case(value: object) -> object:
    return value.strip().lower() if isinstance(value, str) else value


def _replies(value: object) -> object:
    if not isinstance(value, dict):
        raise ValueError('reply needs a table, as in reply = { "Press ENTER" = "" }')
    return _numbers_as_text(list(value.items()))


_LISTS = ("arguments", "start", "start-as-white")
_Text = Annotated[str, Meta(pattern=r"^[^\x00]*$")]  # no command line can hold a NUL
_Lines = Annotated[tuple[_Text, ...], Parse(_lines)]


class Dialect(msgspec.Struct, frozen=True, rename="kebab", omit_defaults=True):
    """How one console program differs from another. The defaults follow the class assignment.

    Each field is an option of `velha-adapter`, and a key of a class file's table `dialect`.
    """

    arguments: _Lines = ()
    start: _Lines = ("{n}", "{color}", "{depth}")
    start_as_white: _Lines = ()
    color_words: Annotated[tuple[_Text, _Text], Parse(_numbers_as_text)] = msgspec.field(
        default=("brancas", "pretas"), name="colors"
    )
    depth: Annotated[int, Meta(ge=0)] = 2
    only_n: Annotated[int, Meta(ge=1)] | None = None
    only_game: _Text | None = None
    only_color: Annotated[Literal["white", "black"] | None, Parse(_lower_case)] = None
    lot: bool = False
    reply: Annotated[tuple[tuple[_Text, _Text], ...], Parse(_replies)] = ()
    move: _Lines = ("({x},{y})",)
    says: _Lines = ()
    pattern: _Text | None = None
    draws: Annotated[Drawing | None, Parse(_numbers_as_text)] = None
    picture: Annotated[tuple[_Text, ...], Parse(_rows)] = ()
    axes: Annotated[_Text, Parse(_lower_case)] = "-z y x"
    by_words: bool = False
    ends: _Lines = ()
    echoes: bool = False
    last: bool = False
    from_zero: bool = False

    @classmethod
    def from_table(cls, table: Mapping[str, object]) -> Self:
        """Read a class file's table. Raises a `ValueError` that names the key at fault."""
        dialect = cls(**field_values(cls, table))
        dialect.check()
        return dialect

    def changes(self) -> dict[str, Any]:
        """The fields that differ from the assignment's dialect, by key."""
        fields = [(each, getattr(self, each.name)) for each in msgspec.structs.fields(self)]
        return {field.encode_name: value for field, value in fields if value != field.default}

    def as_table(self) -> dict[str, Any]:
        """For a class file, in which a list of one line is written as that line."""
        table = self.changes()
        for key, value in table.items():
            if key == "reply":
                table[key] = dict(value)
            elif isinstance(value, tuple):
                table[key] = value[0] if len(value) == 1 and key not in _LISTS else list(value)
        return table

    def check(self) -> None:
        """Raise a `ValueError` that names the first field whose template makes no sense."""
        if sum(map(bool, (self.says, self.pattern, self.draws))) > 1:
            raise ValueError("give one of says, pattern and draws")
        with errors_in("only-game"):
            if self.only_game is not None:
                Game.parse(self.only_game)
        if self.only_game and self.only_n:
            raise ValueError("give one of only-n and only-game")
        with errors_in("start"):
            self.answers(Game(), Color.BLACK, 0)
        with errors_in("start-as-white"):
            self.answers(Game(), Color.WHITE, 0)
        with errors_in("arguments"):
            self.arguments_for(Game(), Color.WHITE, 0)
        with errors_in("move"):
            templates.check_move(self.move, printed=False)
        with errors_in("says"):
            for text in self.says:
                templates.check_move([text], printed=True)
        with errors_in("reply"):
            for prompt, _ in self.reply:
                templates.occurs(prompt, "")
        with errors_in("ends"):
            if any(templates.occurs(text, "") for text in self.ends):
                raise ValueError("a phrase needs some words, or it would match any output")
        with errors_in("picture"):
            if self.picture:
                parse_picture(self.picture, self.axes, self.by_words).check()
        with errors_in("pattern"):
            self._check_pattern()
        with errors_in("draws"):
            if self.draws:
                self.draws.check()

    def why_not(self, game: Game) -> str | None:
        """Why the program cannot play on this board, or None if it can."""
        only = self.only_game or (self.only_n and f"n={self.only_n}")
        if only and game != Game.parse(only):
            return f"the program plays only {Game.parse(only)}, not {game}"
        is_cube = game.width == game.length == game.height == game.k
        if not (only or is_cube) and any("{n}" in line for line in self.start):
            return f"the program is told only n, so it cannot play {game}"
        for lines in (self.move, *([text] for text in self.says)):
            if not templates.names_a_peg(lines, game):
                return f"{quoted(' '.join(lines))} needs {{x}} and {{y}}, or {{peg}}, for {game}"
        if self.picture and not (self.picture_of(game) or self.has_words):
            return f"the picture and its axes do not show the {game.cells} cells of {game}"
        return None

    @property
    def colors(self) -> tuple[Color, ...]:
        """The colours that the program can play."""
        return (Color(self.only_color),) if self.only_color else tuple(Color)

    @property
    def is_told_size(self) -> bool:
        return any("{n}" in line for line in (*self.start, *self.arguments))

    @property
    def origin(self) -> int:
        return 0 if self.from_zero else 1

    def answers(self, game: Game, own: Color, depth: int) -> list[str]:
        """The lines to type at the start. The program asks which colour its *opponent* wants."""
        lines = (own is Color.WHITE and self.start_as_white) or self.start
        return [line for text in self._filled(lines, game, own, depth) for line in text.split("\n")]

    def arguments_for(self, game: Game, own: Color, depth: int) -> list[str]:
        """The words to add to the program's command."""
        return list(filter(None, self._filled(self.arguments, game, own, depth)))

    def lines_for(self, game: Game, played: Sequence[Move]) -> list[str]:
        """The lines to type for the last of these moves."""
        cell = (*played[-1], played.count(played[-1]))
        return [templates.write_move(line, cell, game, self.origin) for line in self.move]

    def reply_to(self, prompt: str) -> str | None:
        return next((line for text, line in self.reply if templates.occurs(text, prompt)), None)

    def picture_of(self, game: Game) -> Picture | None:
        picture = parse_picture(self.picture, self.axes, self.by_words)
        return picture if picture.fits(game) else None

    def named_moves(self, output: Output, game: Game, played: Sequence[Move]) -> list[Move]:
        """The different moves that the output could mean, after `played`. They may be illegal.

        A drawing goes before words. Words count only beside a drawing that shows `played`,
        except for the first move and the last, which many programs do not draw.
        """
        picture = self.picture_of(game)
        if picture and (drawn := picture.new_move(output.rows, game, played)):
            return [drawn]
        moves = self.said_moves(output, game, played)
        has_ended = any(templates.occurs(text, output.standard) for text in self.ends)
        if picture and played and not picture.shows(output.rows, game, played):
            if not has_ended and picture.contradicts(output.rows, game, played):
                return []
            moves = [move for move in moves if move in _last_moves(game, played)]
        is_forced = picture is not None and len(played) == game.cells - 1
        if not moves and (is_forced or has_ended):
            return _last_moves(game, played)[:1]
        return moves

    def said_moves(self, output: Output, game: Game, played: Sequence[Move]) -> list[Move]:
        """Those that are found without the picture."""
        if self.picture and not self.has_words:
            return []
        moves = self._mentioned(output, game, played)
        if self.echoes and played and played[-1] in moves:
            moves.remove(played[-1])
        return moves[-1:] if self.last or self.pattern else list(dict.fromkeys(moves))

    @property
    def has_words(self) -> bool:
        return bool(self.says or self.pattern or self.draws)

    def _filled(self, lines: Sequence[str], game: Game, own: Color, depth: int) -> list[str]:
        color = self.color_words[own is Color.WHITE]
        values = {"n": str(game.width), "depth": str(depth), "color": color}

        def filled(part: str | templates.Field) -> str:
            if isinstance(part, str):
                return part
            if part.name.count("|") == 1:
                return part.name.split("|")[own is Color.WHITE]
            if part.name not in values:
                known = "{n}, {color}, {depth} and {WHITE|BLACK}"
                raise ValueError(f"there is no field {quoted(part.name)}, only {known}")
            return values[part.name]

        return ["".join(map(filled, templates.parts(line))) for line in lines]

    def _mentioned(self, output: Output, game: Game, played: Sequence[Move]) -> list[Move]:
        if self.draws:
            return self.draws.new_moves(output.whole, game, played)
        if self.says:
            found = (
                templates.read_moves(text, output.whole, game, self.origin) for text in self.says
            )
            return next(filter(None, found), [])
        shift = 1 - self.origin
        if self.pattern:
            moves = list(_matches(re.compile(self.pattern, re.MULTILINE), output.standard))
        else:
            typed = Move(played[-1].x - shift, played[-1].y - shift) if played else None
            moves = possible_moves(output.standard, typed)
        return [Move(x + shift, y + shift) for x, y in moves]

    def _check_pattern(self) -> None:
        try:
            if self.pattern is not None and re.compile(self.pattern).groups < 2:
                raise ValueError(r"it needs a group for x and one for y, as in 'jogo (\d+) (\d+)'")
        except (re.error, OverflowError) as error:
            raise ValueError(f"not a regular expression: {error}") from None


def _last_moves(game: Game, played: Sequence[Move]) -> list[Move]:
    """The moves that would end the game."""
    try:
        position = Position(game, played)
    except IllegalMoveError:  # a trial game may have gone on after a line
        return []
    return [move for move in position.legal_moves() if after(position, move).is_over]


def _matches(pattern: re.Pattern[str], output: str) -> Iterator[Move]:
    """Its groups `x` and `y`, or else its first two."""
    named = {"x", "y"} <= pattern.groupindex.keys()
    for match in pattern.finditer(output):
        x, y = match.group("x", "y") if named else match.group(1, 2)
        try:
            yield Move(int(x), int(y))
        except (TypeError, ValueError):
            continue
