"""The ways in which a program may want a move typed. The less likely a way, the more it costs."""

import re
from collections.abc import Iterator

from velha_gui.console.discovery.words import Topic, plain
from velha_gui.console.output import Output
from velha_protocol import Game

_AXIS = r"<?(?:x|y|i|j|l|c|r|linha|lin|coluna|col|column|row|rida|veerg|\d)>?"
_ONE_AXIS = r"\b(x|y|linha|coluna|column|col|row|rida|veerg|fileira|abscissa|ordenada)\b"
_NUMBERED = r"\b(0|1) ?(a|-|\.\.+|to|ate|kuni) ?({last}|{pegs})\b|numero|number|numbr"
# The lines to type, and a pattern for the prompts that suggest them.
_FORMATS: dict[tuple[str, ...], str] = {
    ("({x},{y})",): rf"\({_AXIS}, ?{_AXIS}\)",
    ("{x} {y}",): rf"\b{_AXIS} (e |and |ja )?{_AXIS}\b|espaco|space|tuhik",
    ("{x},{y}",): rf"\b{_AXIS}, ?{_AXIS}\b|virgula|comma",
    ("{x}", "{y}"): rf"^(?!.*{_ONE_AXIS}.*{_ONE_AXIS}).*{_ONE_AXIS}",
    ("{peg}",): _NUMBERED,
    ("{x:a}{y}",): r"\b[a-h][1-8]\b|letra|letter",
    ("{x:A}{y}",): r"\b[a-h][1-8]\b|letra|letter",
    ("{x}{y}",): r"\bxy\b|\b[1-4][1-4]\b(?!\))|digitos|digits",
    ("{peg:A}",): r"\ba ?(a|-|\.\.|to) ?[i-z]\b|letra|letter",
    ("{peg:a}",): r"\ba ?(a|-|\.\.|to) ?[i-z]\b|letra|letter",
    ("{x:A} {y}",): r"\b[a-h] [1-8]\b|letra|letter|\ba ?- ?[c-h]\b",
    ("{x:A}", "{y}"): r"\ba ?(a|-|\.\.|to) ?[c-h]\b",
    ("{x}", "{y:A}"): r"\ba ?(a|-|\.\.|to) ?[c-h]\b",
    ("{x}{y:a}",): r"\b[1-8][a-h]\b",
    ("{x}{y:A}",): r"\b[1-8][a-h]\b",
    ("{x};{y}",): rf"{_AXIS};{_AXIS}",
    ("{x}-{y}",): r"\b(x-y|linha-coluna|row-col)",
    ("({x}, {y})",): rf"\({_AXIS}, {_AXIS}\)",
    ("({x} {y})",): rf"\({_AXIS} {_AXIS}\)",
    ("[{x},{y}]",): rf"\[{_AXIS}, ?{_AXIS}\]",
    ("{x} {y} {z}",): r"\bx y z\b",
    ("{x},{y},{z}",): r"\bx, ?y, ?z\b",
    ("({x},{y},{z})",): r"\(x, ?y, ?z\)",
    ("{x}", "{y}", "{z}"): r"\bz\b",
}
_COMMAND = re.compile(rf"\b(jogar?|j|play|move|m|drop|put|place|por|kaik) {_AXIS}( |,){_AXIS}\b")


def move_formats(
    output: Output, earlier: str, game: Game
) -> Iterator[tuple[float, tuple[str, ...]]]:
    """`earlier` is all that the program has printed, where it may have given its rules."""
    prompt, rules = plain(output.prompt), plain(earlier)
    peg_count = game.width * game.length
    costs = {}
    for rank, (lines, hint) in enumerate(_FORMATS.items()):
        hint = hint.replace("{last}", str(peg_count - 1)).replace("{pegs}", str(peg_count))
        if re.search(hint, prompt):
            costs[lines] = 0.01 * rank
        else:
            costs[lines] = 0.5 + 0.03 * rank if re.search(hint, rules) else 0.7 + 0.08 * rank
    for verb, separator in _COMMAND.findall(rules):
        costs[(f"{verb} {{x}}{separator}{{y}}",)] = 0.45
    from_zero = Topic.FROM_ZERO.is_in(prompt) or (
        Topic.FROM_ZERO.is_in(rules) and not re.search(r"\b1 ?(a|-|\.\.|to) ?\d", prompt)
    )
    least = min(costs.values())
    for lines, cost in costs.items():
        if Topic.ROW_FIRST.is_in(prompt):
            lines = tuple(line.translate(str.maketrans("xy", "yx")) for line in lines)
        zero = tuple(re.sub(r"\{(\w+)\}", r"{\1:0}", line) for line in lines)
        yield cost - least + 0.4 * from_zero, lines
        if zero != lines:
            yield cost - least + 0.4 * (not from_zero), zero
