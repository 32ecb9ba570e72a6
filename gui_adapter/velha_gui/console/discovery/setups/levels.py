"""Levels of difficulty: which options are levels, and in what order."""

from velha_gui.console.discovery.setups.question import Question
from velha_gui.console.discovery.words import Topic

TIMES = ("0.1", "0.4", "1", "3", "10", "100", "400")
"""Levels for a thinking time, which may be in seconds or in milliseconds."""


def levels_of(question: Question) -> tuple[str, ...]:
    """The options as levels of difficulty, the easiest first. Three can make a scale."""

    def is_opponent(key: str) -> bool:
        words = question.options[key]
        is_person = Topic.PERSON.is_in(words) or Topic.TWO_PEOPLE.is_in(words)
        return bool(strength(words)) or not (Topic.NOT_PLAY.is_in(words) or is_person)

    opponents = filter(is_opponent, question.options)
    keys = sorted(opponents, key=lambda key: strength(question.options[key]))
    is_other = any(each.is_in(question.text) for each in (Topic.COUNT, Topic.SIZE, Topic.DEPTH))
    is_other |= any(Topic.PLAY.is_in(words) for words in question.options.values())
    return tuple(keys) if is_scale(question) or (len(keys) > 2 and not is_other) else ()


def strength(words: str) -> int:
    """1 if the words suggest a hard opponent, -1 for an easy one, or else 0."""
    return Topic.STRONG.is_in(words) - Topic.WEAK.is_in(words)


def is_scale(question: Question) -> bool:
    words = " ".join(question.options.values())
    return Topic.LEVEL.is_in(question.text) or Topic.STRONG.is_in(words) or Topic.WEAK.is_in(words)
