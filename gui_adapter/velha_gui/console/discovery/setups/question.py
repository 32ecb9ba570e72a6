"""The question at the end of a program's output, and the options that its own text offers."""

import re
from typing import NamedTuple, Self

from velha_gui.console.output import Output

_LINES = 20
_ROWS_IN_A_DRAWING = 5
_MOST_IN_A_RANGE = 12
_KEY = r"\d{1,2}|[A-Za-z]"
_ITEM = re.compile(
    rf"(?<![\w/'\u2019])[\[(<'\"]?({_KEY})['\"]?\s*(?:[\])>]|[-.:=>\u2013→]+(?!\w\b))[-.:=>\s]*(?=[^\W_]|[\"'(\[])"
)
_HEADED = re.compile(r"\W*(?:\w+\s+)?['\"\[(]?(\d{1,2}|[A-Z])\b['\"\])]?\s+(?=\w)")
_BULLET = re.compile(r"\s*[-*•>]\s*(\w+)\b")
_KEY_LAST = re.compile(r"\s*[-*•]\s*[^\W\d_][\w ]*[:=] *(\d)$")
_OR = r"\s*[/|]\s*|,?\s+(?:ou|or|või|o|u|oder|(?<!one )of(?! th)|и?ли)\s+(?:as |os |the )?"
_WORD = r"['\"(\[]?\w+['\")\]]?"
_ALTERNATIVES = re.compile(rf"(?:{_WORD},\s*)*{_WORD}(?:(?:{_OR}){_WORD})+")
_LIST = re.compile(r"[(\[{](\w+(?:, ?\w+)+)[)\]}]")
_MARKED = re.compile(r"[(\[<'\"](\w+)[)\]>'\"]")
_LONE = re.compile(r"(?<![\w'\u2019])(?<!\w\.)(\d|[A-Z])(?![\w'\u2019]|\.\w)")
_NEGATIVE = re.compile(r"(?<![^\s(])-\d+\b")
_CLAUSES = re.compile(rf"[,;]|{_OR}|\s(?:and|e|y)\s")
_RANGE = re.compile(r"(?<![\w.])(\d+)\s*(?:-+|\.\.+|\u2013|~|\s[^\W\d_]{1,4}\s)\s*(\d+)(?![\w])")


class Question(NamedTuple):
    text: str
    """The prompt, with the line that leads up to it or to its menu."""
    options: dict[str, str]
    """What it offers to type, the likeliest first, each with the words that describe it."""
    is_menu: bool
    numbers: range
    """Those that it allows, as in `(1-5)`."""

    @classmethod
    def at_end_of(cls, output: Output) -> Self:
        lines = [line.strip() for line in output.whole.splitlines() if re.search(r"[^\W\d_]", line)]
        lines = [line[-300:] for line in lines[-_LINES:]]
        below = lines[len(lines) - min(len(lines), _lines_below_a_drawing(output)) :]
        first, items = _menu(below)
        prompt = output.prompt[-300:]
        is_bare = len(re.findall(r"\w{2,}", prompt)) < 3
        sentences = [line for line in lines[-3:] if re.search(r"[^\W\d_]{2}", line)]
        asked = [line for line in below[-2:-1] if line.endswith("?")]
        lead = below[:first][-1:] if items else sentences if is_bare else asked
        text = "\n".join(dict.fromkeys([*lead, prompt]))
        inline = _inline(prompt) or _inline(text) or _inline("\n".join(sentences[-2:]))
        span = [*_RANGE.findall(text), (1, 0)][0]
        numbers = range(int(span[0]), int(span[1]) + 1)
        if items and not (inline and inline.keys().isdisjoint(items) and _inline(prompt)):
            return cls(text, items, True, numbers)
        if 2 < len(numbers) <= _MOST_IN_A_RANGE:
            inline = {str(number): inline.get(str(number), "") for number in numbers}
        return cls(text, inline, False, numbers)


def _lines_below_a_drawing(output: Output) -> int:
    """How many lines with letters follow the last drawing. A list above that is no menu."""
    count = rows = 0
    for line in filter(str.strip, reversed(output.whole.splitlines()[-100:])):
        is_a_row = not re.search(r"[^\W\d_]{3}", line) and not _ITEM.search(line[:300])
        rows = rows + 1 if is_a_row else 0
        if rows == _ROWS_IN_A_DRAWING:
            break
        count += bool(re.search(r"[^\W\d_]", line))
    return count


def _menu(lines: list[str]) -> tuple[int, dict[str, str]]:
    """The last menu among the lines: where it begins, and each item's key with its words."""
    for items_in in (_keyed, _headed):
        first, items = 0, dict[str, str]()
        for number, line in reversed(list(enumerate(lines))):
            found = items_in(line)
            if items and (found.keys() & items.keys() or number < first - 2):
                break
            if found:
                first, items = number, found | items
        if len(items) > 1:
            return first, items
    return len(lines), {}


def _keyed(line: str) -> dict[str, str]:
    """Items such as `1) Play`, of which a line may hold several."""
    starts = list(_ITEM.finditer(line))
    ends = [each.start() for each in starts[1:]] + [len(line)] * bool(starts)
    items = {each[1]: line[each.end() : end] for each, end in zip(starts, ends, strict=True)}
    return {key: words for key, words in items.items() if re.search(r"[^\W\d_]", words)}


def _headed(line: str) -> dict[str, str]:
    """An item such as `Press 1 to play` or `* Easy: 1`, or a word after a bullet."""
    match = _KEY_LAST.match(line) or _HEADED.match(line) or _BULLET.match(line)
    return {match[1]: line} if match and re.search(r"[^\W\d_]{3}", line) else {}


def _inline(text: str) -> dict[str, str]:
    """Options within a sentence, such as `(y/n)`, `X or O` or `1 for people, 2 for me`."""
    text = _NEGATIVE.sub("", text)  # `-1 to quit` says nothing about 1
    listed = [*_LIST.findall(text), *_ALTERNATIVES.findall(text)]
    runs = [[word.strip("'\"()[] ") for word in re.split(f"{_OR}|,", run)] for run in listed]
    lone = [key for key in _LONE.findall(text) if key not in "IA" or f"{key} " not in text]
    kinds = [
        *(run for run in runs if len({len(word) == 1 for word in run}) == 1 and len(run[0]) == 1),
        _MARKED.findall(text),
        [key for key in lone if key.isdigit()],
        [key for key in lone if key.isalpha()],
        *runs[::-1],
    ]
    keys = [key for kind in kinds if len({*kind}) > 1 for key in kind if key]
    clauses = _CLAUSES.split(text)
    return {key: _described(key, clauses) for key in keys}


def _described(key: str, clauses: list[str]) -> str:
    if len(key) > 1:
        return key
    holding = [each for each in clauses if re.search(rf"(?<!\w){re.escape(key)}(?!\w)", each)]
    clause = holding[-1] if holding else ""
    if named := re.search(rf"([^\W\d_]+) ?= ?{re.escape(key)}(?!\w)", clause):
        return named[1]
    if len(_LONE.findall(clause)) > 1:  # the words up to the next key
        return _LONE.split(clause.partition(key)[2])[0]
    return clause.rpartition("?")[2] if key in clause.rpartition("?")[2] else clause
