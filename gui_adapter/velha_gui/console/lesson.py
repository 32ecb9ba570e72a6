"""A lesson: the start of a game that a teacher has played with a program by hand."""

from msgspec import Struct

from velha_gui.console.output import Output

_KEPT_LINES = 24


class Step(Struct, frozen=True):
    """A line that the teacher typed, after the end of what the program had printed."""

    printed: str
    typed: str

    @classmethod
    def after(cls, output: Output, typed: str) -> "Step":
        return cls("\n".join(output.whole.split("\n")[-_KEPT_LINES:])[-4000:], typed)

    @property
    def output(self) -> Output:
        return Output(self.printed)


class Lesson(Struct, frozen=True):
    arguments: tuple[str, ...] = ()
    steps: tuple[Step, ...] = ()
