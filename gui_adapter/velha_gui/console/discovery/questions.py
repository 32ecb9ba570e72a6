"""Possible answers to a question at the start. The less likely an answer, the more it costs."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from velha_gui.console.discovery.words import Topic
from velha_gui.console.output import Output
from velha_protocol import Game

CHOICE = "{choice}"

_SETTINGS = {Topic.SIZE: "{n}", Topic.SIDE: CHOICE, Topic.DEPTH: "{depth}"}
_SIDES = (
    *(("brancas", "pretas"), ("B", "P"), ("b", "p"), ("1", "2"), ("branco", "preto")),
    *(("white", "black"), ("branca", "preta"), ("W", "B"), ("w", "b"), ("0", "1"), ("X", "O")),
    *(("s", "n"), ("y", "n"), ("BRANCAS", "PRETAS"), ("valge", "must"), ("Brancas", "Pretas")),
    *(("eu", "pc"), ("humano", "computador"), ("human", "computer"), ("sim", "nao")),
)
_SIDE_WORD = r"(?i:branc[ao]s?|pret[ao]s?|white|black|valge|must|blancas|negras)"
_OPTION = re.compile(
    rf"(?<![\w-])({_SIDE_WORD}|\d|[A-Za-z])(?!\w)|(?<=[(\[/'\"])(\w+)(?=[)\]/'\"])"
)
_OR = r" ?[/|] ?| (?:ou|or|või) (?:as |os |the )?"
_ALTERNATIVES = re.compile(rf"\b([^\W\d]+)['\"]?(?:{_OR})['\"]?([^\W\d]+)\b")
_ITEM = re.compile(r"(?<![\w/])[\[(]?(\d|[A-Za-z])\s?(?:[\])]|[-.:=>]+)\s*([^\W\d]|\d+ ?x|\d+\b)")
_ARGUMENT = r"<[^<>]+>|\[[^\[\]]+\]|\w+(?:\|\w+)?"
_COMMAND = re.compile(rf"(?=\b([a-z]+)((?: +(?:{_ARGUMENT})){{1,3}}))")
_LINES_OF_A_QUESTION = 12


class Answer(NamedTuple):
    line: str
    """As in a dialect's `start`, but it may also hold `CHOICE`."""
    topics: frozenset[Topic] = frozenset()
    choice: str = ""
    others: tuple[str, ...] = ()
    """What else could stand for `CHOICE`. One of them may give the program the other colour."""
    is_blind: bool = False
    """Whether it is a blind guess: nothing in the question asked for it."""
    item: str = ""
    """The words of the menu's item that it picks, which say what the next question is about."""

    def chosen(self, choice: str = "") -> str:
        return self.line.replace(CHOICE, choice or self.choice)


def answers_to(
    output: Output, given: Sequence[Answer], game: Game
) -> Iterator[tuple[float, Answer]]:
    lines = [line for line in output.whole.splitlines() if line.strip()][-_LINES_OF_A_QUESTION:]
    answered = {topic for answer in given for topic in answer.topics}
    asked = [topic for topic in _SETTINGS if topic not in answered]
    items = _menu(lines)
    question = _question(output.prompt, lines, items)
    topics = _in_order(question, asked)
    if given and not topics and not items:
        topics = _in_order(given[-1].item, asked)
    if items and all(re.match(r"\d ?x", words) for words in items.values()):
        topics = [Topic.SIZE]
    penalty = 1.0 * wants_a_move(output, given)
    if Topic.NAME.is_in(question):
        yield from enumerate(Answer(name) for name in ("Velha", "AI"))
    if Topic.COUNT.is_in(question):
        yield -0.1, Answer("1")
    if Topic.PAUSE.is_in(question) and not topics:
        yield 0.0, Answer("")
    if Topic.STARTER.is_in(question) and Topic.STARTER not in answered:
        yield from _sides(CHOICE, {Topic.STARTER, Topic.SIDE}, question, items, 0.1)
    if len(topics) > 1:
        yield from _on_one_line(question, topics, items, penalty)
    for rank, topic in enumerate([*topics, *(each for each in asked if each not in topics)]):
        cost = penalty + 0.5 * rank + (0.4 * (len(topics) > 1) if topic in topics else 0.6)
        cost += bool(items) * (topic is not Topic.SIDE or topic not in topics)
        if topic is Topic.SIDE:
            yield from _sides(CHOICE, {topic}, question, items, cost)
        else:
            yield cost, Answer(_SETTINGS[topic], frozenset([topic]), is_blind=topic not in topics)
    if Topic.SIDE not in topics:
        yield from _menu_answers(items, topics, given, game, penalty)
    if match := Topic.YES_OR_NO.search(question):
        no, yes = match[3], match[1]
        yield 0.3, Answer(CHOICE, choice=no, others=(yes,))
        yield 0.8, Answer(CHOICE, choice=yes, others=(no,))
    elif Topic.SIDE in answered and (match := _ALTERNATIVES.search(question)):
        taken = [answer.choice for answer in given]  # as when it asks who plays each colour
        one, other = sorted(match.groups(), key=lambda word: word in taken)
        yield penalty + 0.4, Answer(CHOICE, choice=one, others=(other,))
    yield from _commands(lines, asked)
    for rank, line in enumerate(("1", "", "2")):
        yield penalty + 2.0 + rank / 2, Answer(line, is_blind=True)
    if not topics and len(asked) == len(_SETTINGS):
        yield from _on_one_line(question, asked, items, 1.5)


def wants_a_move(output: Output, given: Sequence[Answer]) -> bool:
    answered = {topic for answer in given for topic in answer.topics}
    prompt = output.prompt
    if any(topic.is_in(prompt) for topic in (Topic.STARTER, Topic.NAME, Topic.YES_OR_NO)):
        return False
    if answered >= _SETTINGS.keys():
        return not _menu(output.whole.splitlines()[-4:]) or Topic.MOVE.is_in(prompt)
    is_open = any(topic.is_in(prompt) for topic in _SETTINGS if topic not in answered)
    had_a_choice = any(answer.others for answer in given)  # perhaps that of the colour
    is_plain = had_a_choice or Topic.PAIR.is_in(prompt)
    return Topic.MOVE.is_in(prompt) and is_plain and not is_open


def _question(prompt: str, lines: list[str], items: dict[str, str]) -> str:
    """The prompt, or, if it is a mere `>`, the nearest line that asks for something."""
    asking = (*_SETTINGS, Topic.STARTER, Topic.NAME, Topic.MOVE, Topic.YES_OR_NO, Topic.PAUSE)
    if any(topic.is_in(prompt) for topic in asking) and not _ITEM.match(prompt):
        return prompt
    titles = [line for line in lines if not _ITEM.match(line.strip())]
    nearest = (line for line in titles[:-4:-1] if any(topic.is_in(line) for topic in asking))
    is_sides = sum(map(Topic.SIDE.is_in, items.values())) > 1
    return next(nearest, " ".join(items.values()) if is_sides else prompt)


def _in_order(question: str, topics: Sequence[Topic]) -> list[Topic]:
    """Those of the topics that the question mentions, in the order in which it does."""
    places = {topic: match.start() for topic in topics if (match := topic.search(question))}
    return sorted(places, key=places.__getitem__)


def _menu(lines: list[str]) -> dict[str, str]:
    """Each item's key, with its words."""
    items = {}
    for line in lines:
        starts = list(_ITEM.finditer(line))
        for match, end in zip(starts, [*(each.start() for each in starts[1:]), None], strict=False):
            if re.search(r"[^\W\d]{3}|\dx\d", words := line[match.start(2) : end]):
                items[match[1]] = words
    return items if len(items) > 1 else {}


def _menu_answers(
    items: dict[str, str], topics: list[Topic], given: Sequence[Answer], game: Game, penalty: float
) -> Iterator[tuple[float, Answer]]:
    """A menu's items. One that changes a setting is tried before the one that starts the game."""
    answered = {topic for answer in given for topic in answer.topics}
    for rank, (key, words) in enumerate(items.items()):
        settings = {topic for topic in _SETTINGS if topic.is_in(words)}
        others = tuple(other for other in items if other != key)
        if Topic.SIZE in topics:
            cost = 0.0 if re.search(rf"\b{game.k}(x|\b)", words) else 3.0
        elif settings and not topics and not Topic.PLAY.is_in(words):
            cost = 3.0 if settings <= answered or key in (each.choice for each in given) else 0.0
            others = (f"{key}\n{key}",) * (Topic.SIDE in settings)  # it may be a switch
        else:
            cost = 0.7 - 0.2 * Topic.PLAY.is_in(words) - 0.3 * Topic.COMPUTER.is_in(words)
            cost += 3 * Topic.NOT_PLAY.is_in(words)
        answer = Answer(CHOICE, frozenset(topics[:1]), key, others, item=words)
        yield penalty + cost + 0.1 * rank, answer


def _on_one_line(
    question: str, topics: Sequence[Topic], items: dict[str, str], cost: float
) -> Iterator[tuple[float, Answer]]:
    shown = re.search(r"\w([,;])\w", question)
    separators = dict.fromkeys([shown[1] if shown else " ", " ", ",", ";"])
    for rank, separator in enumerate(separators):
        line = separator.join(_SETTINGS[topic] for topic in topics)
        yield from _sides(line, set(topics), question, items, cost + 0.8 * rank)


def _commands(lines: list[str], asked: list[Topic]) -> Iterator[tuple[float, Answer]]:
    """A program that lists its commands, as in `new <n> <colour> <depth>`."""
    for line in lines:
        for verb, rest in _COMMAND.findall(line):
            topics = _in_order(rest, asked)
            if Topic.PLAY.is_in(verb) and len(topics) == len(re.findall(_ARGUMENT, rest)):
                words = " ".join([verb, *(_SETTINGS[topic] for topic in topics)])
                yield from _sides(words, set(topics), line, {}, 0.0)


def _sides(
    line: str, topics: set[Topic], question: str, items: dict[str, str], cost: float
) -> Iterator[tuple[float, Answer]]:
    """The question's own words for the sides, and then those that programs often take."""
    if CHOICE not in line:
        yield cost, Answer(line, frozenset(topics))
        return
    offered = list(items) or _offered(question)
    if len(topics & _SETTINGS.keys()) > 1 and not re.search(r"\d ?[-=:)] ?[^\W\d]", question):
        offered = [word for word in offered if not word.isdigit()]  # those of an example
    pairs = [(word, other) for word in offered[:4] for other in offered if other != word]
    firsts = list(dict.fromkeys(word for word, _ in [*pairs, *_SIDES]))
    usual = [word for pair in _SIDES for word in pair]
    for rank, word in enumerate(firsts):
        partners = [other for first, other in [*_SIDES, *pairs] if first == word]
        partners.sort(key=lambda other: other not in offered or other.isdigit() != word.isdigit())
        others = dict.fromkeys(each for each in [*partners, *offered, *usual] if each != word)
        price = cost + (rank > 0) * (0.9 + 0.1 * rank)
        yield price, Answer(line, frozenset(topics), word, tuple(others))


def _offered(question: str) -> list[str]:
    """The choices that a question offers. Letters come first: `B for brancas` wants a `B`."""
    found = [one or other for one, other in _OPTION.findall(question)]
    words = list(dict.fromkeys(word for word in found if len(word) > 1))
    digits = list(dict.fromkeys(filter(str.isdigit, found)))
    slashed = re.search(r"\b([A-Za-z]) ?/ ?([A-Za-z])\b", question)
    capitals = [word for word in found if len(word) == 1 and word.isupper() and word not in "NA"]
    small = [word for word in found if word in ("b", "p", "w", "v", "m", "h", "c")]
    either = [*_ALTERNATIVES.findall(question), ()][0]
    keys = (slashed and slashed.groups(), digits, [*dict.fromkeys(capitals)], small)
    kinds = (kind for kind in (*keys, either, words) if kind and len(kind) > 1)
    return list(dict.fromkeys(word for kind in kinds for word in kind))
