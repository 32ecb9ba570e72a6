"""Commands for a prompt that names none: the words with which the source compares some text."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import product

from velha_gui.console.discovery.setups.answer import CHOICE, Answer, Offer
from velha_gui.console.discovery.setups.answers import asked_by
from velha_gui.console.discovery.setups.levels import strength
from velha_gui.console.discovery.setups.question import Question
from velha_gui.console.discovery.words import Topic
from velha_gui.console.output import Output

_COMPARISON = r"[=!]=|\bcase|\bin|(?:equals\w*|starts[wW]ith|matches|compare|str\w*cmp)\(\w*,?"
_LITERALS = re.compile(rf"""(?:{_COMPARISON})[\s(\[{{]{{0,9}}((?:["'][\w |]{{1,40}}["'],? ?)+)""")
_TABLE_KEY = re.compile(r"""["']([^\W\d_]\w{1,20})["']: *[A-Za-z_]""")
_KEYWORD = re.compile(r"(?<=[\"'|])[^\W\d_][\w ]*\w")
_KEY = re.compile(rf"""(?:{_COMPARISON})[\s(\[]{{0,9}}["']([^\s"'{{}}])["']""")
_MOST_KEYWORDS = 20


def commands_for(output: Output, source: str) -> list[Offer]:
    question = Question.at_end_of(output)
    extra = 1.5 * bool(question.options) + Topic.MOVE.is_in(output.prompt)
    offers = [*_keys(question.text, source), *_commands(_keywords(source))]
    return asked_by(output, ((cost + extra, each) for cost, each in offers))


def words_in(source: str) -> list[str]:
    """Those that could be a program's only argument. The hardest opponent first."""
    return sorted(_keywords(source)[:_MOST_KEYWORDS], key=strength, reverse=True)


def players_in(source: str) -> list[tuple[str, str]]:
    """Words for a person and for the computer, such as `human` and `minimax`. The hardest first."""
    keywords = dict.fromkeys([*_keywords(source), *_TABLE_KEY.findall(source)])
    people = list(filter(Topic.PERSON.is_in, keywords))
    others = [word for word in keywords if word not in people]
    others.sort(key=lambda word: (-strength(word), not Topic.COMPUTER.is_in(word)))
    return list(product(people[:2], others[:3]))


@lru_cache(maxsize=4)
def _keywords(source: str) -> list[str]:
    words = (word for literals in _LITERALS.findall(source) for word in _KEYWORD.findall(literals))
    return [word for word in dict.fromkeys(words) if not Topic.NOT_PLAY.is_in(word)]


def _keys(question: str, source: str) -> Iterator[Offer]:
    """The single characters of the question that the source looks for, as in `p for person`."""
    shown = re.findall(r"(?<![\w'])[^\s\d](?![\w'])", question)
    compared = set(_KEY.findall(source)) if shown else set()
    keys = [key for key in dict.fromkeys(shown) if key in compared]
    for rank, key in enumerate(keys):
        others = tuple(each for each in keys if each != key)
        yield 0.2 * rank, Answer(CHOICE, key, others, is_for_a_menu=True)


def _commands(keywords: list[str]) -> Iterator[Offer]:
    """Each keyword alone; and commands that name both players, such as `start user easy`."""
    keywords = keywords[:_MOST_KEYWORDS]
    verbs = list(filter(Topic.PLAY.is_in, keywords))
    people = list(filter(Topic.PERSON.is_in, keywords))
    levels = tuple(sorted((word for word in keywords if word not in verbs + people), key=strength))
    for rank, word in enumerate(keywords):
        yield 1.0 + 0.03 * rank - 0.3 * (word in verbs), Answer(word)
    for verb, person in product(verbs[:2], people[:2]) if levels else ():
        line = f"{verb} {person} {CHOICE}"
        yield 0.4, Answer(line, levels[0], topics=frozenset([Topic.LEVEL]), levels=levels)
