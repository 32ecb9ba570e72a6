"""Command lines to try on a program that ends at once. Its message may say what it needs."""

import re
from collections.abc import Iterator

from velha_gui.console.discovery.setups.answer import Answer, Offer, Setup
from velha_gui.console.discovery.setups.answers import ARGUMENT, answers_to
from velha_gui.console.discovery.setups.commands import players_in, words_in
from velha_gui.console.discovery.words import Topic
from velha_gui.console.output import Output
from velha_protocol import Game

_CALL = re.compile(r"(?:\.py|\./\S+|\bjava \S+|(?i:usage|uso):(?: [^-<\[{]\S*)?)\s+(.+)")
_OPTIONAL = re.compile(r"\[-[^\]]*\]|\S+\.py")
_FLAG = re.compile(r"(?<![\w-])--?[a-z0-9][-\w]*")
_NUMBERED = re.compile(r"\s*\d\s*[-:.)]\s+(.+)")
_CLAUSE_END = re.compile(r",(?: and| e| y)? | and ")
_USAGE = re.compile(r"(?i:\b(?:usage|uso|kasutus)\b ?:)|\bargv\[")
_COUNTS_ARGUMENTS = re.compile(r"(?:\bargc|\bargs\.length|len\((?:sys\.)?argv\)) *(?:<|[!=]=)")
_READS_ARGUMENTS = re.compile(r"\barg[sv]\[\d")
_CRASH = re.compile(r"Traceback|Exception")
_MAX_WORDS = 6
_MAX_SETUPS = 20


def asks_for_arguments(output: Output, source: str) -> bool:
    """Whether this is a usage message, or the only words of a program that counts its arguments."""
    text = output.whole.strip()
    is_a_remark = 0 < len(text.splitlines()) < 4 and not _CRASH.search(text)
    return bool(_USAGE.search(text) or (is_a_remark and _COUNTS_ARGUMENTS.search(source)))


def arguments_for(usage: Output, game: Game, source: str) -> Iterator[tuple[float, Setup]]:
    for parameters in _parameters([line[:300] for line in usage.whole.splitlines()[-30:]]):
        for rank, players in enumerate(players_in(source) if _are_players(parameters) else ()):
            yield 0.3 * rank - 0.1, tuple(Answer(word, is_argument=True) for word in players)
        setups: list[tuple[float, Setup]] = [(0.0, ())]
        for parameter in parameters[:_MAX_WORDS]:
            longer = (
                (cost + more, (*setup, answer._replace(is_argument=True)))
                for cost, setup in setups
                for more, answer in _offers(parameter, setup, game)
            )
            setups = sorted(longer, key=lambda each: each[0])[:_MAX_SETUPS]
        yield from ((cost - setups[0][0], setup) for cost, setup in setups if setup)
    for rank, word in enumerate(words_in(source) if _READS_ARGUMENTS.search(source) else ()):
        yield 1.2 + 0.1 * rank, (Answer(word, is_argument=True),)
    for rank, flag in enumerate(_FLAG.findall(usage.whole)[:10]):
        yield 1.5 + 0.1 * rank, (Answer(flag, is_argument=True),)
    for rank, line in enumerate(("{depth}", "1", str(game.width))):
        for count in (1, 2):
            yield 1 + count + rank / 2, (Answer(line, is_argument=True),) * count


def _parameters(lines: list[str]) -> Iterator[list[str]]:
    """What the message says of each argument: in a call like `game <depth>`, a list or prose."""
    lines = [line for line in lines if line.strip() and "File " not in line]
    listed = [item[1] for item in map(_NUMBERED.match, lines) if item]
    for call in filter(None, map(_CALL.search, lines)):
        others = [line for line in lines if line != call.string]
        words = re.findall(rf"-[-\w]+|{ARGUMENT}", _OPTIONAL.sub("", call[1]))
        if len(words) == 1 and len(listed) > 1:  # a menu of its values
            yield ["\n".join([*others, words[0]])]
            return
        yield [_explained(word, others) for word in words]
    yield listed
    if len(lines) == 1 and not _CALL.search(lines[0]):
        clauses = (each for each in _CLAUSE_END.split(lines[0]) if not re.search("op[ct]ion", each))
        yield [word for clause in clauses for word in _measures_in(clause) or [clause]]


def _are_players(parameters: list[str]) -> bool:
    """Whether these may name the two players, as in `game engine1 engine2`."""
    settings = Topic.SIZE, Topic.ROWS, Topic.DEPTH, Topic.LEVEL, Topic.TIME, Topic.COUNT
    return len(parameters) == 2 and not any(each.is_in(" ".join(parameters)) for each in settings)


def _measures_in(clause: str) -> list[str]:
    """The dimensions of a board are two arguments."""
    return ["rows", "columns"] if Topic.DIMENSIONS.is_in(clause) else []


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
