"""The ways in which a program may want a move typed. The less likely a way, the more it costs."""

import re
from collections.abc import Iterator, Sequence
from itertools import count, permutations

from velha_gui.console.discovery.setups.question import Question
from velha_gui.console.discovery.words import Topic, plain
from velha_gui.console.output import Output
from velha_gui.console.picture import words_of
from velha_gui.console.screen import BLANK
from velha_gui.console.templates import Field
from velha_protocol import Game

Format = tuple[str, ...]
"""The lines to type, as in a dialect's `move`."""

_AXIS = r"<?(?:x|y|i|j|l|c|r|linha|lin|coluna|col|column|row|rida|veerg|fila|columna|\d)>?"
_ONE_AXIS = r"\b(x|y|linha|coluna|columna?|col|row|rida|veerg|fila|fileira|abscissa|ordenada)\b"
_LETTERS = r"\ba ?(a|-|\.\.|to|,) ?[b-z]\b|letra|letter|\ba b c\b"
# Each with a pattern for the prompts that suggest it.
_IN_A_ROW: dict[Format, str] = {("{x}",): "", ("{x:A}",): _LETTERS, ("{x:a}",): _LETTERS}
_IN_A_GRID: dict[Format, str] = {
    ("{peg}",): r"\b({last}|{pegs})\b|numpad",
    ("{x} {y}",): rf"\b{_AXIS} (e |and |ja |y )?{_AXIS}\b|espac[oi]|space|tuhik",
    ("{x}", "{y}"): rf"^(?!.*{_ONE_AXIS}.*{_ONE_AXIS}).*{_ONE_AXIS}",
    ("({x},{y})",): rf"\({_AXIS}, ?{_AXIS}\)",
    ("{x},{y}",): rf"\b{_AXIS}, ?{_AXIS}\b|virgula|comm?a\b",
    ("{x:a}{y}",): rf"\b[a-h][1-8]\b|{_LETTERS}",
    ("{x:A}{y}",): rf"\b[a-h][1-8]\b|{_LETTERS}",
    ("{x}{y}",): r"\bxy\b|\b[0-4][0-4]\b(?!\))|digitos|digits",
    ("{peg:A}",): _LETTERS,
    ("{peg:a}",): _LETTERS,
    ("{x:A} {y}",): rf"\b[a-h] [1-8]\b|{_LETTERS}",
    ("{x:A}", "{y}"): _LETTERS,
    ("{x}", "{y:A}"): _LETTERS,
    ("{x}{y:a}",): r"\b[1-8][a-h]\b",
    ("{x}{y:A}",): r"\b[1-8][a-h]\b",
    ("{x};{y}",): rf"{_AXIS};{_AXIS}",
    ("{x}-{y}",): r"\b(x-y|linha-coluna|row-col)",
    ("({x}, {y})",): rf"\({_AXIS}, {_AXIS}\)",
    ("({x} {y})",): rf"\({_AXIS} {_AXIS}\)",
    ("[{x},{y}]",): rf"\[{_AXIS}, ?{_AXIS}\]",
}
_WITH_THE_LEVEL: dict[Format, str] = {
    ("{cell}",): r"\b({last_cell}|{cells})\b",
    ("{x} {y} {z}",): r"\bx y z\b",
    ("{x},{y},{z}",): r"\bx, ?y, ?z\b",
    ("({x},{y},{z})",): r"\(x, ?y, ?z\)",
    ("{x}", "{y}", "{z}"): r"\bz\b",
    ("{z} {x} {y}",): r"\b(z|level|layer|nivel|camada)\b.*\b(x|row|linha)\b",
    ("{z}", "{x}", "{y}"): r"^(?!.*\b(x|row|linha)\b).*\b(z|level|layer|nivel|camada)\b",
}
_COMMAND = re.compile(
    rf"\b(jogar?|j|play|move|m|drop|put|place|por|kaik) {_AXIS}(?:( |,){_AXIS})?\b"
)
_EXAMPLE = re.compile(r"(?<![\w.-])(?:[A-Ha-h] ?\d|\d[A-Ha-h]|[0-4](?:[,;:/]? ?)[0-4])(?![\w-])")
_VALUE = re.compile(r"(\d+|(?<![^\W\d])[A-Za-z](?![^\W\d]))")


def move_formats(output: Output, earlier: str, game: Game) -> Iterator[tuple[float, Format]]:
    """`earlier` is all that the program has printed, where it may have given its rules."""
    prompt, rules = plain(Question.at_end_of(output).text), plain(earlier)
    peg_count = game.width * game.length
    usual = _IN_A_GRID | (_WITH_THE_LEVEL if game.height > 1 else {})
    costs = {}
    for rank, (lines, hint) in enumerate((usual if game.length > 1 else _IN_A_ROW).items()):
        hint = hint.replace("{last}", str(peg_count - 1)).replace("{pegs}", str(peg_count))
        hint = hint.replace("{last_cell}", str(game.cells - 1)).replace("{cells}", str(game.cells))
        if re.search(hint, plain(output.prompt)):
            costs[lines] = 0.01 * rank
        elif re.search(hint, prompt):
            costs[lines] = 0.2 + 0.01 * rank
        else:
            costs[lines] = 0.5 + 0.03 * rank if re.search(hint, rules) else 0.6 + 0.12 * rank
    for verb, separator in _COMMAND.findall(rules):
        if bool(separator) == (game.length > 1):
            costs[(f"{verb} {{x}}{separator}{{y}}" if separator else f"{verb} {{x}}",)] = 0.55
    for lines in formats_shown(output.prompt, game):
        costs.setdefault(tuple(line.replace(":0", "") for line in lines), 0.3)
    first = re.search(r"(?<![\d.])\b[01]\b", plain(output.prompt))
    from_zero = (
        first[0] == "0" if first else bool(re.search(r"\b0\W+1\W+2\b|\b0 ?\S{1,3} ?[2-9n]", rules))
    )
    least = min(costs.values())
    for labels in _labels(output, game):
        cost, lines = _format_of(labels, game)
        yield max(0, cost - least), lines
    for lines, cost in costs.items():
        turned = tuple(
            re.sub(r"(?<=\{)[xy]", lambda axis: "xy"[axis[0] == "x"], each) for each in lines
        )
        both = [turned, lines] if Topic.ROW_FIRST.is_in(prompt) else [lines, turned]
        if game.length == 1:
            both = [lines]
        for order in both[: 1 if game.width == game.length else 2]:  # else a symmetry of the board
            yield cost - least + 0.3 * from_zero, order
            yield cost - least + 0.3 * (not from_zero), _from_zero(order)


def formats_shown(text: str, game: Game) -> Iterator[Format]:
    """Those of any examples in the text, such as `B2` or `1;3`."""
    for example in _EXAMPLE.findall(text)[:3] if game.length > 1 else ():
        yield from formats_like([example], game)


def formats_like(lines: Sequence[str], game: Game) -> Iterator[Format]:
    """The formats in which these lines could be one move."""
    pieces = _VALUE.split("\n".join(lines).replace("{", "{{").replace("}", "}}"))
    values = pieces[1::2]
    if len(values) == 1 and len(values[0]) == 2 and game.length > 1:  # two digits, as in `23`
        yield from _with_fields([pieces[0], values[0][0], "", values[0][1], pieces[2]], "xy")
    if len(values) == 1:
        yield from _with_fields(pieces, ["peg" if game.length > 1 else "x"])
        yield from _with_fields(pieces, ["cell"]) if game.length > 1 < game.height else ()
    axes = "xy" if len(values) == 2 and game.length > 1 else "xz" if len(values) == 2 else "xyz"
    for order in permutations(axes) if len(values) in (2, 3) else ():
        yield from _with_fields(pieces, order)


def _with_fields(pieces: list[str], names: Sequence[str]) -> Iterator[Format]:
    fields = [
        f"{{{name}}}" if value.isdigit() else f"{{{name}:{'A' if value.isupper() else 'a'}}}"
        for name, value in zip(names, pieces[1::2], strict=True)
    ]
    text = "".join(map(str.__add__, pieces[::2], [*fields, ""]))
    lines = tuple(text.split("\n"))
    if "0" not in pieces[1::2]:
        yield lines
    yield _from_zero(lines)


def _from_zero(lines: Format) -> Format:
    return tuple(re.sub(r"\{(\w+)\}", r"{\1:0}", line) for line in lines)


def _labels(output: Output, game: Game) -> Iterator[list[str]]:
    """The names of the pegs, if the screen lists them, or shows a grid of different words."""
    rows = [[word.text for word in words_of(row) if word != BLANK] for row in output.rows[-60:]]
    rows = [[word for word in row if word.isalnum()] for row in rows]
    rows = [row for row in rows if len(row) == game.width and max(map(len, row)) < 4]
    for listed in re.findall(r"[\w-]+(?:, ?[\w-]+)+", output.whole[-2000:]):
        names = listed.replace(" ", "").split(",")
        if len({*names}) == game.width * game.length and not names[0].isdigit():
            yield names
    for top in range(len(rows) - game.length + 1):
        names = [word for row in rows[top : top + game.length] for word in row]
        if len({*names}) == len(names) > 2:
            yield names


def _format_of(labels: Sequence[str], game: Game) -> tuple[float, Format]:
    """Labels most often count the pegs. The program's first bead may hide one of them."""
    name = "peg" if game.length > 1 else "x"
    for first in "10aA":
        counted = (Field(name, first).write(number) for number in count(1))
        if sum(map(str.__ne__, labels, counted)) <= 1:
            return 0.1, (f"{{{name}:{first}}}".replace(":1", ""),)
    return 0.7, (f"{{peg:{'/'.join(labels)}}}",)
