"""Possible answers to a question at the start. The less likely an answer, the more it costs."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from velha_gui.console.discovery.setups.answer import CHOICE, PAIRS, Answer, Offer, Setup
from velha_gui.console.discovery.setups.levels import TIMES, is_scale, levels_of
from velha_gui.console.discovery.setups.question import Question
from velha_gui.console.discovery.words import Topic
from velha_gui.console.output import Output
from velha_protocol import Game

SETTINGS = {Topic.SIZE: "{n}", Topic.SIDE: CHOICE, Topic.DEPTH: "{depth}"}
_NAMES = ("Velha", "AI", "Computer")
ARGUMENT = r"<[^<>]+>?|\[[^\[\]]+\]|\{[^{}]+\}|\w+(?:\|\w+)*"
_COMMAND = re.compile(rf"(?=\b([a-z]+)((?: +(?:{ARGUMENT})){{1,3}}))")
_MOST_OPTIONS = 14


_ASSIGNMENT = (
    Answer("{n}", topics=frozenset([Topic.SIZE])),
    Answer(CHOICE, "brancas", ("pretas",), frozenset([Topic.SIDE])),
    Answer("{depth}", topics=frozenset([Topic.DEPTH])),
)
"""For a program that prints no prompts."""


def answers_to(output: Output, given: Setup, game: Game) -> list[Offer]:
    """The cheapest first."""
    return asked_by(output, sorted(_offers(output, given, game), key=lambda offer: offer[0]))


def asked_by(output: Output, offers: Iterable[Offer]) -> list[Offer]:
    """The same offers, with what their answers remember of the question."""
    question = Question.at_end_of(output)

    def asked(answer: Answer) -> Answer:
        is_menu = answer.is_for_a_menu or question.is_menu
        return answer._replace(prompt=output.prompt, question=question.text, is_for_a_menu=is_menu)

    return [(cost, asked(answer)) for cost, answer in offers]


def cost_of_moving(output: Output, given: Setup, game: Game) -> float:
    """How unlikely it is that the program now asks for a move."""
    question, peg_count = Question.at_end_of(output), game.width * game.length
    asking = (Topic.STARTER, Topic.NAME, Topic.LEVEL, Topic.COUNT, *_measures(game))
    about_else = any(topic.is_in(output.prompt) for topic in (*asking, *_open_settings(given)))
    count = len(question.numbers) if question.numbers.start < 2 else 0
    has_range = count == peg_count or (count == game.width and not about_else)
    has_options = len(question.options) > 1 and not question.numbers
    cost = 1.0 + 0.7 * about_else + 1.2 * _lists_options(question) + 0.4 * has_options
    cost -= 0.8 * Topic.MOVE.is_in(question.text) + 0.7 * has_range + 0.7 * has_drawing(output)
    return max(cost, 0) if _open_settings(given) else max(cost - 0.6, 0)


def has_drawing(output: Output) -> bool:
    """Whether several lines are the same, or have one shape and no words."""
    lines = (
        line for line in output.whole.splitlines()[-60:] if not re.search(r"[^\W\d_]{3}", line)
    )
    shapes = Counter(
        re.sub(r"\w", " ", line).rstrip() or len(line) for line in lines if len(line) > 2
    )
    copies = Counter(line for line in output.whole.splitlines()[-60:] if line.strip())
    return max([0, *shapes.values(), *copies.values()]) > 2


def _offers(output: Output, given: Setup, game: Game) -> Iterator[Offer]:
    question, asked = Question.at_end_of(output), _open_settings(given)
    topics = _in_order(output.prompt, asked) or _in_order(question.text, asked)
    if given and not topics and not question.options:
        topics = _in_order(given[-1].item, asked)
    text = output.prompt if Topic.NAME.is_in(output.prompt) else question.text
    names = [name for name in _NAMES if name not in (each.choice for each in given)]
    for rank, name in enumerate(names):
        cost = rank + (0 if Topic.NAME.is_in(text) and not _lists_options(question) else 1.8)
        yield cost, Answer(CHOICE, name, tuple(each for each in _NAMES[:2] if each != name))
    yield 0.1 if Topic.PAUSE.is_in(text) else 1.7, Answer("")
    yield -0.1 if Topic.COUNT.is_in(text) else 2, Answer("1")
    for cost, time in [(-0.1, "0.1"), (0.2, "1")] if Topic.TIME.is_in(text) else ():
        yield cost, Answer(CHOICE, time, topics=frozenset([Topic.LEVEL]), levels=TIMES)
    if not output.whole.strip() and given == _ASSIGNMENT[: len(given)]:
        yield from ((-1, answer) for answer in _ASSIGNMENT[len(given) :][:1])
    if len(topics) > 1 or (not topics and len(asked) == len(SETTINGS)):
        yield from _on_one_line(question, topics or asked, 0 if topics else 2.5)
    yield from _numbers(question, topics, given, game)
    yield from _choices(CHOICE, question, topics[:1], given, game)
    for line in output.whole.splitlines()[-12:]:  # as in `new <n> <colour> <depth>`
        for verb, rest in _COMMAND.findall(line[:200]):
            wanted = _in_order(rest, asked)
            if Topic.PLAY.is_in(verb) and len(wanted) == len(re.findall(ARGUMENT, rest)):
                command = " ".join([verb, *(SETTINGS[topic] for topic in wanted)])
                sides = "".join(filter(Topic.SIDE.is_in, re.findall(ARGUMENT, rest))).strip("<>[]")
                offers = _choices(command, Question.at_end_of(Output(sides)), wanted)
                yield from ((cost - 1, answer) for cost, answer in offers)


def _lists_options(question: Question) -> bool:
    """In a menu, or in a sentence such as `(1 minimax, 2 person, 3 random)`."""
    described = {words for words in question.options.values() if re.search(r"[^\W\d_]{3}", words)}
    return question.is_menu or len(described) > 2


def _open_settings(given: Setup) -> list[Topic]:
    return [topic for topic in SETTINGS if all(topic not in each.topics for each in given)]


def _in_order(text: str, topics: Sequence[Topic]) -> list[Topic]:
    """Those of the topics that the text mentions, in the order in which it does."""
    places = {topic: match.start() for topic in topics if (match := topic.search(text))}
    return sorted(places, key=places.__getitem__)


def _numbers(question: Question, topics: list[Topic], given: Setup, game: Game) -> Iterator[Offer]:
    """The board's measures and the depth."""
    text, extra = question.text, 0.8 * question.is_menu + 0.4 * (len(topics) > 1)
    blind = {Topic.SIZE: 0.5 if game.width == game.k else 2, Topic.DEPTH: 0.7}
    is_level = Topic.LEVEL.is_in(text) and not question.options
    for topic in (each for each in _open_settings(given) if each is not Topic.SIDE):
        is_asked = topic in topics[:1] or (topic is Topic.DEPTH and is_level)
        if not is_asked and (question.is_menu or (topic is Topic.DEPTH and question.options)):
            continue  # the number would pick an option, and another option in another event
        cost = 0 if is_asked else blind[topic] + bool(question.options)
        yield cost + extra, Answer(SETTINGS[topic], topics=frozenset([topic]))
    prompt, measures = text.rpartition("\n")[2], _measures(game)
    rows = measures[Topic.ROWS]
    asked = _in_order(prompt, list(measures)) or _in_order(text, list(measures))
    named = [str(measures[topic]) for topic in asked]
    if given and Topic.SIZE in given[-1].topics and not re.search(r"\w\w", prompt):
        named.append(str(rows))  # a second measure, as after the `x` of `3 x 3`
    if named:
        yield extra - 0.3, Answer(" ".join(named))
    for rank, number in enumerate(dict.fromkeys((game.k, rows, game.width))):
        yield 0.9 + 0.2 * rank + bool(question.options) + extra, Answer(str(number))
    for rank, separator in enumerate(" x," * (Topic.SIZE in topics)):
        for one, other in dict.fromkeys([(rows, game.width), (game.width, rows)]):
            yield 1.2 + 0.3 * rank, Answer(f"{one}{separator}{other}")


def _measures(game: Game) -> dict[Topic, int]:
    rows = game.height if game.length == 1 else game.length
    return {Topic.ROWS: rows, Topic.COLUMNS: game.width, Topic.LINE: game.k}


def _on_one_line(question: Question, topics: Sequence[Topic], cost: float) -> Iterator[Offer]:
    shown = re.search(r"\w([,;])\w", question.text)
    if not re.search(r"\d ?[-=:)] ?[^\W\d_]", question.text):  # its digits are those of an example
        options = {key: words for key, words in question.options.items() if not key.isdigit()}
        question = question._replace(options=options)
    for rank, separator in enumerate(dict.fromkeys([shown[1] if shown else " ", " ", ",", ";"])):
        line = separator.join(SETTINGS[topic] for topic in topics)
        for more, answer in _choices(line, question, topics):
            yield cost + 0.8 * rank + more - 0.3, answer


def _choices(
    line: str,
    question: Question,
    topics: Sequence[Topic],
    given: Setup = (),
    game: Game | None = None,
) -> Iterator[Offer]:
    """The question's own options, and then those that programs often take."""
    about = frozenset(topics) | {each for each in [Topic.STARTER] if each.is_in(question.text)}
    if CHOICE not in line:
        yield 0.3, Answer(line, topics=about)
        return
    options = dict(list(question.options.items())[:_MOST_OPTIONS])
    is_side = not about.isdisjoint({Topic.SIDE, Topic.STARTER})
    levels = () if is_side and not Topic.LEVEL.is_in(question.text) else levels_of(question)
    if levels and is_scale(question):
        about |= {Topic.LEVEL}
    pairs = sorted(
        PAIRS, key=lambda pair: Topic.SIDE in about and pair[0] not in ("brancas", "B", "X")
    )
    usual = [word for pair in pairs for word in pair]
    for rank, (key, words) in enumerate(options.items()):
        others = sorted(
            options,
            key=lambda other: (other.isdigit(), len(other) > 1) != (key.isdigit(), len(key) > 1),
        )
        others = [
            each for each in others if each != key and not Topic.NOT_PLAY.is_in(options[each])
        ]
        sets_side = _settings_in(words, given) == [Topic.SIDE] and not is_side
        if sets_side:
            others = [*others[:1], f"{key}\n{key}", *others[1:]]  # it may be a switch
        cost = 0.3 + (0.1 if question.is_menu else 0.25) * rank
        cost += _cost_of_option(key, words, question, given, game) + 0.5 * (
            Topic.DEPTH in topics[:1]
        )
        yield (
            cost,
            Answer(
                line,
                key,
                tuple(others),
                about | {Topic.SIDE} if sets_side else about,
                levels,
                words,
            ),
        )
        if key.swapcase() not in options and key.isalpha():
            yield cost + 1.3, Answer(line, key.swapcase(), tuple(map(str.swapcase, others)), about)
    for answer in given[-1:] if Topic.SIDE.is_in(question.text) else ():
        if Topic.SIDE in answer.topics and answer.others and not options:  # the other player's mark
            yield 0.2, answer._replace(topics=about).choosing(answer.others[0])
    for rank, (word, partner) in enumerate(pairs):
        others = [partner, *(each for each in usual[:12] if each not in (word, partner))]
        cost = (0.4 if is_side else 1.3) + 1.0 * bool(options) + 0.2 * rank
        if len(word) > 1 and {word, partner} <= {*re.findall(r"\w+", question.text)}:
            cost = 0.2  # the question names both
        yield cost, Answer(line, word, tuple(others), about)


def _cost_of_option(
    key: str, words: str, question: Question, given: Setup, game: Game | None
) -> float:
    """A game against the computer costs least. With a menu for each player, we take one of each."""
    if game and (size := re.search(r"(\d+) ?x ?(\d+)", words)):
        rows = _measures(game)[Topic.ROWS]
        return -0.5 if {int(size[1]), int(size[2])} == {game.width, rows} else 3
    if key in (each.choice for each in given if each.item == words and each.others):
        return 1.5  # we have picked it before
    computers = Topic.COMPUTER.count(words)
    people = Topic.PERSON.count(words) + 2 * Topic.TWO_PEOPLE.count(words)
    if Topic.NOT_PLAY.is_in(words) and not computers:
        return 3
    if question.is_menu and _settings_in(words, given):
        return -0.4
    if question.is_menu and any(_settings_in(each, given) for each in question.options.values()):
        return 1.2  # a setting comes before the game
    is_for_a_player = re.search(r"\b(\d|[A-Z])\b", question.text.partition("\n")[0])
    if people == 1 and not computers and is_for_a_player and Topic.PERSON.is_in(question.text):
        return -0.5
    if (people > 1 and not computers) or re.search(r"\b(\w+) +(vs?\.?|x) +\1\b", words):
        return 1.5
    return -0.4 * bool(computers) - 0.2 * bool(people and computers) - 0.1 * Topic.PLAY.is_in(words)


def _settings_in(item: str, given: Setup) -> list[Topic]:
    """The open settings that this item of a menu would change."""
    return [] if Topic.PLAY.is_in(item) else _in_order(item, _open_settings(given))
