"""The numbers of `constants.h`, which says what each is, for the code that runs as Python."""

from pathlib import Path

_WORDS = Path(__file__).with_suffix(".h").read_text("ascii").split()


def _numbers(*names: str) -> list[int]:
    return [int(_WORDS[_WORDS.index(f"VELHA_{name}") + 1]) for name in names]


WIN, MAX_EVAL, CELL_BITS, CELL_MASK = _numbers("WIN", "MAX_EVAL", "CELL_BITS", "CELL_MASK")
NEURONS, HIDDEN, PHASES = _numbers("NEURONS", "HIDDEN", "PHASES")
BUSY_SLOTS, LANES = _numbers("BUSY_SLOTS", "LANES")
