"""What only the teacher can settle. At a terminal it is asked; else the listing tells of it."""

from collections.abc import Callable, Iterable

from velha_gui.language import Language, Phrase
from velha_protocol.text import printable


class Questions:
    def __init__(self, tr: Language, ask: Callable[[str], str] | None = None) -> None:
        """`ask` shows a question and returns the line that is typed."""
        self.notes: list[str] = []
        self._tr, self._ask = tr, ask
        self.can_ask = ask is not None
        self.has_open_questions = False

    def tell(self, *phrases: Phrase) -> None:
        self.notes.append(self._say(phrases))

    def leave_open(self, *phrases: Phrase) -> None:
        """Tell of a doubt about whose work is used, which the teacher has yet to settle."""
        self.has_open_questions = True
        self.tell(*phrases)

    def text(self, *question: Phrase) -> str:
        """The answer; empty if there is nobody to ask."""
        return self._ask(self._say(question)).strip() if self._ask else ""

    def yes_or_no(self, question: Phrase, *remedy: Phrase, default: bool = False) -> bool:
        """The default must be the answer that loses nobody's work."""
        tr = self._tr
        yes, no = tr("yes"), tr("no")
        while self._ask:
            answer = self._ask(f"{self._say([question])} [{yes}/{no}]").strip().casefold()
            for word, translated in ("yes", yes), ("no", no):
                if tr.means(answer, word) or answer in (word[0], translated[0]):
                    return word == "yes"
        fields = {"answer": yes if default else no}
        self.leave_open(
            question, Phrase("With no terminal to ask at, {answer} was assumed.", fields), *remedy
        )
        return default

    def _say(self, phrases: Iterable[Phrase]) -> str:
        return printable(" ".join(map(self._tr.say, phrases)))
