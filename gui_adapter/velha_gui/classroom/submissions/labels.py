"""What a label says about a student. A label is a name that a person gave to a folder or a file."""

import difflib
import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cache

from msgspec import Struct

from velha_gui.language import without_accents

_EMAIL = re.compile(r"[\w.+-]+@[A-Za-z0-9-]+(?:\.[A-Za-z0-9-]+)+")
_NUMBER = re.compile(r"(?<![^\W_])[A-Za-z]{0,3}\d{4,}(?![^\W_])|\d{5,}")
_YEAR = re.compile(r"199\d|20[0-3]\d")
_DATE = re.compile(r"20[0-3]\d(0[1-9]|1[0-2])(0[1-9]|[12]\d|3[01])(\d{4}|\d{6})?")
_LOGIN = re.compile(r"[A-Za-z0-9][A-Za-z0-9_-]*")
_KIND_OF_ENTRANT = re.compile(r"(aluno|equip[ae]|group|grupo|meeskond|student|team)-")
"""`team-red` is a name, and not the repository of a user `red`."""
_SIMILAR = 0.7
_GRADESCOPE_FOLDER = re.compile(r"submission_\d+")
"""Its number is the submission's own. Only Gradescope's metadata knows the student."""
_ABOUT_THE_WORK = (
    "assignment|cs|entregas?|final|homework|hw|kodutoo|lab|project|projecto|projeto|submissions?"
    "|tp|trabalho|v|versao|version"
)
_WORK_WORD = re.compile(rf"\b(?:(?!v\b)(?:{_ABOUT_THE_WORK})(?: ?\d{{1,2}})?)\b|\(\d\)", re.I)
_COMMON_WORD = re.compile(
    "(?:ai|all|app|archive|board|bot|class|code|codigo|connect|copy|download"
    "|engine|entrant|file|four|game|greedy|ia|inbox|jogador|jogo|late|main|minimax|my|new|player"
    "|principal|program|programa|random|relatorio|report|score|solution|src|tabuleiro|test"
    "|tictactoe|turma|util|velha|work)s?"
)


class Person(Struct, frozen=True, omit_defaults=True):
    """A student or a group. What is not known is empty."""

    name: str = ""
    id: str = ""
    login: str = ""

    @property
    def ids(self) -> set[str]:
        return set(filter(None, self.id.split(", ")))


def group_of(members: Iterable[Person], name: str = "") -> Person:
    members = sorted(members, key=lambda each: each.id)
    names, ids = (each.name for each in members), (each.id for each in members)
    return Person(name or ", ".join(filter(None, names)), ", ".join(filter(None, ids)))


@cache
def words(text: str) -> tuple[str, ...]:
    return tuple(re.findall(r"[^\W\d_]+|\d+", without_accents(text).casefold()))


@cache
def own_words(text: str) -> frozenset[str]:
    """The words that may tell one student from another. `tp1_main` has none."""
    found = words(_WORK_WORD.sub(" ", public_name(text).replace("_", " ")))
    return frozenset(word for word in found if not _COMMON_WORD.fullmatch(word))


def is_about_the_work(text: str) -> bool:
    return bool(_WORK_WORD.fullmatch(text))


def is_common(label: str) -> bool:
    """Whether anybody might have chosen it, as `main`, `velha3d` or `submission (2)`."""
    return all(word.isdigit() for word in own_words(re.sub("3[dD]", " ", label)))


def are_alike(one: str, other: str) -> bool:
    """Whether one name is the other, or a part of it: `Ana` and `Silva, Ana`."""
    first, second = own_words(one), own_words(other)
    return first <= second or second <= first or is_same_name(one, other)


def are_similar(one: str, other: str) -> bool:
    """Whether one name may be the other, corrected."""
    shares_a_word = not own_words(one).isdisjoint(own_words(other))
    is_close = difflib.SequenceMatcher(None, one.casefold(), other.casefold()).ratio() >= _SIMILAR
    return shares_a_word or is_close or is_same_name(one, other)


def is_same_name(one: str, other: str) -> bool:
    """The surname may come first, and Canvas leaves out the spaces: `silvaana` is Ana Silva."""
    many, few = sorted((words(one), words(other)), key=len, reverse=True)
    return any("".join(many[at:] + many[:at]) == "".join(few) for at in range(len(many)))


def is_year(number: str) -> bool:
    return bool(_YEAR.fullmatch(number))


@cache
def ids_in(label: str) -> frozenset[str]:
    """All that may be a student's id."""
    numbers = _NUMBER.findall(_EMAIL.sub(" ", label))
    return frozenset(each for each in numbers if not is_year(each)).union(_EMAIL.findall(label))


def public_name(text: str) -> str:
    """A name that others may see: it has no student number and no e-mail address."""
    rest = _NUMBER.sub(" ", _EMAIL.sub(" ", text))
    if rest == text:
        return " ".join(text.split())
    return _tidied(rest)


def _tidied(text: str) -> str:
    text = re.sub(r"\(\s*\)|\[\s*\]|<\s*>|(?<!\w)-+|-+(?!\w)", " ", text.replace("_", " "))
    return " ".join(text.split()).strip(" ,.+&")


class LabelReader:
    """Reads a label beside those of the whole class, since what they all share names nobody."""

    def __init__(self, labels: Iterable[str], logins: Iterable[str] = ()) -> None:
        """`logins` are the roster's, in lower case."""
        self._labels = set(labels)
        self._owners: dict[str, set[frozenset[str]]] = defaultdict(set)
        for label in self._labels:
            for number in _NUMBER.findall(label):
                self._owners[number].add(own_words(label) or frozenset([label]))
        self._everybody = set().union(*self._owners.values())
        self._logins = set(logins)
        self._prefix = self._assignment_prefix()
        repositories = [label for label in self._labels if self._login(label)]
        numbers = [self._number(label.removeprefix(self._prefix)) for label in repositories]
        self._all_have_numbers = all(each and not is_year(each) for each in numbers)

    def person(self, label: str) -> Person:
        if _GRADESCOPE_FOLDER.fullmatch(label):
            return Person()
        login = self._login(label)
        if login and not self._all_have_numbers:
            return Person("", login, login)
        text = login or label
        student_id = self._number(text) or ", ".join(_EMAIL.findall(text))
        name = _tidied(_WORK_WORD.sub(" ", public_name(text).replace("_", " ")))
        if not student_id and not name:
            name = public_name(text)
        return Person(name, student_id, login or (label if label.lower() in self._logins else ""))

    def _number(self, label: str) -> str:
        """The likeliest id. Equally likely ones are those of a group's members."""

        def doubts(number: str) -> tuple[bool | int, ...]:
            is_shared = len(self._owners[number]) > 1
            is_everybodys = is_shared and self._owners[number] == self._everybody
            is_date = is_year(number) or bool(_DATE.fullmatch(number))
            digits = sum(map(str.isdigit, number))
            return is_everybodys, is_date, is_shared, -digits, len(number)

        numbers = [each for each in _NUMBER.findall(_EMAIL.sub(" ", label)) if self._is_id(each)]
        least = min(map(doubts, numbers), default=None)
        return ", ".join(sorted({each for each in numbers if doubts(each) == least}))

    def _is_id(self, number: str) -> bool:
        """`2004` is a year, unless the class has ids like it."""
        if not is_year(number):
            return True
        similar = [each for each in self._owners if len(each) == len(number)]
        longer = [each for each in self._owners if each.isdigit() and len(each) > len(number)]
        is_own = len(self._owners[number]) == 1
        has_peers = any(self._owners[each] != self._owners[number] for each in similar)
        return is_own and has_peers and not longer

    def _login(self, label: str) -> str:
        rest = label.removeprefix(self._prefix)
        return rest if rest != label and _LOGIN.fullmatch(rest) else ""

    def _assignment_prefix(self) -> str:
        """GitHub Classroom calls each repository ASSIGNMENT-LOGIN, with the first in lower case."""
        shared: Counter[str] = Counter()
        confirmed: Counter[str] = Counter()
        for label in self._labels:
            for prefix in (label[: dash.end()] for dash in re.finditer("-", label)):
                shared[prefix] += 1
                confirmed[prefix] += label.removeprefix(prefix).lower() in self._logins
        likely = [
            prefix
            for prefix, count in shared.items()
            if count > len(self._labels) / 2
            and (confirmed[prefix] or (count > 1 and _may_be_assignment(prefix)))
        ]
        return max(likely, key=lambda each: (confirmed[each], shared[each], len(each)), default="")


def _may_be_assignment(prefix: str) -> bool:
    return bool(re.fullmatch("[a-z0-9-]+", prefix)) and not _KIND_OF_ENTRANT.fullmatch(prefix)
