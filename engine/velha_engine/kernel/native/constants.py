"""The numbers of `constants.h`, which says what each is, for the code that runs as Python."""

from pathlib import Path

_WORDS = Path(__file__).with_suffix(".h").read_text("ascii").split()

WIN, MAX_EVAL, NEURONS, HIDDEN, PHASES, BUSY_SLOTS, LANES = (
    int(_WORDS[_WORDS.index(f"VELHA_{name}") + 1])
    for name in ("WIN", "MAX_EVAL", "NEURONS", "HIDDEN", "PHASES", "BUSY_SLOTS", "LANES")
)
