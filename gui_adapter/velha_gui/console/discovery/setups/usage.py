"""Command lines to try on a program that ends at once. Its message may say what it needs."""

import re
from collections.abc import Iterator

from velha_gui.console.discovery.setups.answer import Answer, Offer, Setup
from velha_gui.console.discovery.setups.answers import ARGUMENT, answers_to
from velha_gui.console.output import Output
from velha_protocol import Game

_CALL = re.compile(r"(?:\.py|\./\S+|\bjava \S+|(?i:usage|uso):(?: [^-<\[{]\S*)?)\s+(.+)")
_OPTIONAL = re.compile(r"\[-[^\]]*\]|\S+\.py")
_FLAG = re.compile(r"(?<![\w-])--?[a-z0-9][-\w]*")
_NUMBERED = re.compile(r"\s*\d\s*[-:.)]\s+(.+)")
_MAX_WORDS = 6
_MAX_SETUPS = 20


def arguments_for(usage: Output, game: Game) -> Iterator[tuple[float, Setup]]:
    for parameters in _parameters([line[:300] for line in usage.whole.splitlines()[-30:]]):
        setups: list[tuple[float, Setup]] = [(0.0, ())]
        for parameter in parameters[:_MAX_WORDS]:
            longer = (
                (cost + more, (*setup, answer._replace(is_argument=True)))
                for cost, setup in setups
                for more, answer in _offers(parameter, setup, game)
            )
            setups = sorted(longer, key=lambda each: each[0])[:_MAX_SETUPS]
        yield from ((cost - setups[0][0], setup) for cost, setup in setups if setup)
    for rank, flag in enumerate(_FLAG.findall(usage.whole)[:10]):
        yield 1.5 + 0.1 * rank, (Answer(flag, is_argument=True),)
    for rank, line in enumerate(("{depth}", "1", str(game.width))):
        for count in (1, 2):
            yield 1 + count + rank / 2, (Answer(line, is_argument=True),) * count


def _parameters(lines: list[str]) -> Iterator[list[str]]:
    """What the message says of each argument: in a call such as `game <depth>`, or in a list."""
    lines = [line for line in lines if "File " not in line]
    for call in filter(None, map(_CALL.search, lines)):
        others = [line for line in lines if line != call.string]
        words = re.findall(rf"-[-\w]+|{ARGUMENT}", _OPTIONAL.sub("", call[1]))
        yield [_explained(word, others) for word in words]
    yield [item[1] for item in map(_NUMBERED.match, lines) if item]


def _explained(word: str, lines: list[str]) -> str:
    if word.startswith("-"):
        return word
    name = word.strip("<>[]")
    return " ".join([name.replace("_", " "), *[line for line in lines if name in line][:1]])


def _offers(parameter: str, given: Setup, game: Game) -> list[Offer]:
    """A flag stands for itself. We take any other parameter for a question."""
    if parameter.startswith("-"):
        return [(0.0, Answer.exactly(parameter))]
    return answers_to(Output(parameter), given, game)[:5]
