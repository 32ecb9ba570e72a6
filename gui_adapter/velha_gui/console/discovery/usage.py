"""Command lines to try on a program that ends at once. Its message may say what it needs."""

import re
from collections.abc import Iterator

from velha_gui.console.discovery.answers import ARGUMENT, Answer, Offer, Setup, answers_to
from velha_gui.console.output import Output
from velha_protocol import Game

_CALL = re.compile(r"(?:\.py|\./\S+|\bjava \S+|(?i:usage|uso):(?: [^-<\[{]\S*)?)\s+(.+)")
_OPTIONAL = re.compile(r"\[-[^\]]*\]|\S+\.py")
_FLAG = re.compile(r"(?<![\w-])--?[a-z0-9][-\w]*")
_MAX_WORDS = 6
_MAX_SETUPS = 20


def arguments_for(usage: Output, game: Game) -> Iterator[tuple[float, Setup]]:
    lines = [line[:300] for line in usage.whole.splitlines()[-30:] if "File " not in line]
    for call in filter(None, map(_CALL.search, lines)):
        words = re.findall(rf"-[-\w]+|{ARGUMENT}", _OPTIONAL.sub("", call[1]))[:_MAX_WORDS]
        others = [line for line in lines if line != call.string]
        setups: list[tuple[float, Setup]] = [(0.0, ())]
        for word in words:
            longer = (
                (cost + more, (*setup, answer._replace(is_argument=True)))
                for cost, setup in setups
                for more, answer in _offers(word, others, setup, game)
            )
            setups = sorted(longer, key=lambda each: each[0])[:_MAX_SETUPS]
        yield from ((cost - setups[0][0], setup) for cost, setup in setups if setup)
    for rank, flag in enumerate(_FLAG.findall(usage.whole)[:10]):
        yield 1.5 + 0.1 * rank, (Answer(flag, is_argument=True),)
    for rank, line in enumerate(("{depth}", "1", str(game.width))):
        for count in (1, 2):
            yield 1 + count + rank / 2, (Answer(line, is_argument=True),) * count


def _offers(word: str, lines: list[str], given: Setup, game: Game) -> list[Offer]:
    """We take a word such as `<depth>` for a question, with the line that explains it."""
    if word.startswith("-"):
        return [(0.0, Answer(word))]
    name = word.strip("<>[]")
    explained = [line for line in lines if name in line][:1]
    return answers_to(Output(" ".join([name.replace("_", " "), *explained])), given, game)[:5]
