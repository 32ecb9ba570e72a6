"""Why a submission is left out."""

from velha_gui.language import ENGLISH, Phrase


class Rejection(Exception):
    def __init__(self, message: str, evidence: str = "", **fields: str | int) -> None:
        """`evidence` is what the compiler or the program printed."""
        self.why, self.evidence = Phrase(message, fields), evidence
        super().__init__(ENGLISH.say(self.why))
