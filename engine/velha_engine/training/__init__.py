"""Self-play, and learning from it. Only the learning needs the `train` extra."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

Progress = Callable[[Iterable[Any], int, str], Iterator[Any]]
"""Takes items, their count and a label. It yields the items, and shows how many are done."""
