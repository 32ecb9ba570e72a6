"""The README's exchange with the engine is a true one."""

import re
from pathlib import Path

from conversation import piped

README = Path(__file__).parents[1] / "README.md"


def without_timing(lines):
    return [re.sub(r"\b(nps|time) \d+", r"\1 N", line) for line in lines]


def test_the_engine_answers_as_shown():
    text = README.read_text(encoding="utf-8")
    sent = re.findall(r"^> (.*\n)", text, re.MULTILINE)
    shown = re.findall(r"^< (.*)", text, re.MULTILINE)
    assert len(sent + shown) == 5
    assert without_timing(piped("".join(sent))) == without_timing(shown)
