"""A record as the results read it.

Every record has seven keys. Another program may add keys with the same names as our optional
ones, and another meaning. So a value of an unexpected type is ignored, and is never an error.
"""

import hashlib
import re
from functools import lru_cache

from msgspec import Struct

from velha_gui.results.restrictions import SKIPS, ColorName
from velha_protocol import Record, Score
from velha_protocol.records import FORFEITS
from velha_protocol.rules import format_moves

COLORS: tuple[ColorName, ColorName] = ("white", "black")
_AT_START = re.compile(r"^(cannot start|not started|the folder)|(before|no) 'readyok'")
"""In a record without the key `absent`, a `detail` like this says that the loser did not start."""
_WHITE_POINTS = {"1-0": 1.0, "1/2-1/2": 0.5, "0-1": 0.0}


class PlayedGame(Struct, frozen=True):
    record: Record

    @property
    def players(self) -> tuple[str, str]:
        """The names of White and Black. Equal names get the colour added."""
        white, black = self.record.white, self.record.black
        return (white, black) if white != black else (f"{white} (white)", f"{black} (black)")

    @property
    def points(self) -> dict[str, float]:
        """What each player scored, White first. Empty for an unfinished game."""
        scored = _WHITE_POINTS.get(self.record.result)
        white, black = self.players
        return {} if scored is None else {white: scored, black: 1 - scored}

    @property
    def pegs(self) -> list[int]:
        """Each move as the index of its peg, in reading order."""
        return [(y - 1) * self.record.game.width + x - 1 for x, y in self.record.moves]

    @property
    def times(self) -> list[float | None]:
        """The milliseconds that each move took, where known."""
        return [_amount(ms) for ms in self._for_each_move("times")]

    @property
    def absent(self) -> dict[str, str]:
        """Those who forfeited because they did not start, each with the reason."""
        absent, record = self._table("absent"), self.record
        if not absent and record.reason in FORFEITS and _AT_START.search(self.detail):
            absent = {"white" if record.result == "0-1" else "black": record.reason}
        if not absent:
            return {}
        sides = zip(self.players, map(absent.get, COLORS), strict=True)
        return {name: str(reason) for name, reason in sides if reason in FORFEITS}

    def lost_by(self, name: str) -> str | None:
        """Why this player lost, such as `line` or `time`. None if it did not lose."""
        return self.absent.get(name) or (self.record.reason if self.points.get(name) == 0 else None)

    def has_failed(self, name: str) -> bool:
        """Whether this player forfeited, or won by a forfeit and then could not move either."""
        return self.lost_by(name) in FORFEITS or COLORS[self.players.index(name)] in self.unable

    @property
    def unable(self) -> dict[str, str]:
        """The colour that won by a forfeit and then could not move either, with the reason."""
        reasons = {color: self._table("unable").get(color) for color in COLORS}
        return {color: str(reason) for color, reason in reasons.items() if reason in FORFEITS}

    @property
    def skips(self) -> dict[ColorName, str]:
        """Each side that cannot play every game of its event, with what it skips."""
        skips = self._table("skips")
        return {color: str(skips[color]) for color in COLORS if skips.get(color) in SKIPS}

    @property
    def own_moves(self) -> tuple[int, int]:
        """How many moves White and Black chose, after the opening."""
        plies = len(self.record.moves)
        opening = min(max(0, self.number("opening") or 0), plies)
        return (plies + 1) // 2 - (opening + 1) // 2, plies // 2 - opening // 2

    def by_side(self, key: str) -> list[float]:
        """White's and Black's amounts under a key such as `out_of_turn`."""
        return [_amount(self._table(key).get(color)) or 0 for color in COLORS]

    @property
    def bye(self) -> tuple[str, float] | None:
        """Who sat out this game's round, and for how many points."""
        bye = self._table("bye")
        name, points = bye.get("name"), _amount(bye.get("points"))
        return (name, points) if isinstance(name, str) and points is not None else None

    @property
    def scores(self) -> list[Score | None]:
        """What the mover thought of each move, such as `cp 12`, where known."""
        texts = self._for_each_move("scores")
        return [_score(text) if isinstance(text, str) else None for text in texts]

    @property
    def detail(self) -> str:
        """The referee's account of a forfeit."""
        value = self.record.extra.get("detail")
        return value if isinstance(value, str) else ""

    def number(self, key: str) -> int | None:
        value = self.record.extra.get(key)
        return value if type(value) is int else None

    def fingerprint(self) -> int:
        """The same for two games only if the same players made the same moves to the same end."""
        record = self.record
        facts = str(record.game), record.white, record.black, record.result
        digest = hashlib.blake2b(f"{facts!a}{format_moves(record.moves)}".encode(), digest_size=8)
        return int.from_bytes(digest.digest())

    def _for_each_move(self, key: str) -> list[object]:
        values = self.record.extra.get(key)
        return values if isinstance(values, list) and len(values) == len(self.record.moves) else []

    def _table(self, key: str) -> dict[str, object]:
        value = self.record.extra.get(key)
        return value if isinstance(value, dict) else {}


@lru_cache(maxsize=4096)  # a large event has millions of scores, and few different ones
def _score(text: str) -> Score | None:
    try:
        return Score.parse(text)
    except ValueError:
        return None


def _amount(value: object) -> float | None:
    """The value, if it is a plausible quantity. NaN and infinity fail the comparison too."""
    return value if isinstance(value, (int, float)) and 0 <= value < 1e12 else None
