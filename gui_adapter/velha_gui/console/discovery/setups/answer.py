"""An answer to a question at the start, with what we know of its alternatives."""

from typing import NamedTuple

from velha_gui.console.discovery.words import Topic

CHOICE = "{choice}"
PAIRS = (
    *(("1", "2"), ("y", "n"), ("X", "O"), ("brancas", "pretas"), ("s", "n"), ("B", "P")),
    *(("0", "1"), ("yes", "no"), ("x", "o"), ("white", "black"), ("W", "B"), ("b", "p")),
    *(("branco", "preto"), ("branca", "preta"), ("sim", "nao"), ("valge", "must"), ("Y", "N")),
    *(("humano", "computador"), ("human", "computer"), ("eu", "pc"), ("true", "false")),
)
"""For a question that names no options."""


class Answer(NamedTuple):
    line: str
    """As in a dialect's `start`, but it may also hold `CHOICE`."""
    choice: str = ""
    others: tuple[str, ...] = ()
    """What else could stand for `CHOICE`. One of them may give the program the other colour."""
    topics: frozenset[Topic] = frozenset()
    levels: tuple[str, ...] = ()
    """If the choices may be levels of difficulty: all of them, the easiest first."""
    item: str = ""
    """The words of the option that it picks, which may say what the next question is about."""
    prompt: str = ""
    question: str = ""
    """The prompt, with the line that leads up to it."""
    is_for_a_menu: bool = False
    is_argument: bool = False
    """Whether it goes on the command line."""

    @classmethod
    def exactly(cls, text: str, is_argument: bool = False) -> "Answer":
        return cls(text.replace("{", "{{").replace("}", "}}"), is_argument=is_argument)

    @classmethod
    def with_its_opposite(cls, text: str) -> "Answer":
        """Exactly this text. If it is a word such as `yes`, then `no` may give the other colour."""
        for pair in PAIRS:
            if text in pair and text.isalpha():
                return cls(CHOICE, text, (pair[pair[0] == text],))
        return cls.exactly(text)

    @property
    def is_level(self) -> bool:
        return Topic.LEVEL in self.topics

    def chosen(self, choice: str = "") -> str:
        return self.line.replace(CHOICE, choice or self.choice)

    def choosing(self, choice: str) -> "Answer":
        others = dict.fromkeys(each for each in (self.choice, *self.others) if each != choice)
        return self._replace(choice=choice, others=tuple(others))


Setup = tuple[Answer, ...]
"""All the answers that lead to a game."""
Offer = tuple[float, Answer]
"""An answer, after its cost."""
