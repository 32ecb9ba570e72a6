"""How strongly the computer plays: a skill, a preset, or a strategy and a limit."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from velha_gui.language import N_, Language
from velha_protocol import Limit
from velha_protocol.text import check_range

STRATEGIES = ("first", "random", "prefer", "tactics", "search")
MAX_DEPTH = 2048  # 2 × 2048 + 1 plies fill the largest board
MAX_SKILL = 20
NEWCOMER_SKILL = 3
_SKILL_LIMIT = Limit(movetime=1000)


class Preset(NamedTuple):
    """An opponent that `--level` names. It is only options and a limit, as the referee takes."""

    options: Mapping[str, str]
    limit: Limit


_NO_NETWORK_OR_BOOK = {"Network": "none", "Book": "false"}

PRESETS = {
    N_("beginner"): Preset({"Strategy": "random"}, Limit(depth=0)),
    N_("easy"): Preset({"Strategy": "tactics"}, Limit(depth=0)),
    N_("medium"): Preset(_NO_NETWORK_OR_BOOK, Limit(depth=0)),
    N_("hard"): Preset(_NO_NETWORK_OR_BOOK, Limit(depth=2)),
    N_("expert"): Preset({"Book": "false"}, Limit(nodes=5000)),
    N_("master"): Preset({}, Limit(wtime=60_000, btime=60_000, winc=1000, binc=1000)),
}


@dataclass(frozen=True)
class Strength:
    """What the player asked of the computer. It is kept with a saved game."""

    preset: str | None = None
    strategy: str | None = None
    depth: int | None = None
    movetime: int | None = None
    nodes: int | None = None
    skill: int | None = None

    def __post_init__(self) -> None:
        if self.preset not in (None, *PRESETS) or self.strategy not in (None, *STRATEGIES):
            raise ValueError("unknown level or strategy")
        Limit(depth=self.depth, movetime=self.movetime, nodes=self.nodes)  # checks the ranges
        if self.skill is not None:
            check_range("skill", self.skill, 1, MAX_SKILL)

    @property
    def options(self) -> Mapping[str, str]:
        """The engine options that give this strength."""
        if self.preset:
            return PRESETS[self.preset].options
        if self.skill:
            return {"Skill": str(self.skill)}
        return {"Strategy": self.strategy} if self.strategy else {}

    @property
    def limit(self) -> Limit:
        """The limit for each move."""
        if self.preset:
            return PRESETS[self.preset].limit
        limit = Limit(depth=self.depth, movetime=self.movetime, nodes=self.nodes)
        return _SKILL_LIMIT if self.skill and limit == Limit() else limit

    def describe(self, tr: Language) -> str:
        """For example `hard`, `skill 5` or `depth 2`."""
        if self.preset:
            return tr(self.preset)
        if self.skill:
            return tr("skill {skill}", skill=self.skill)
        if self.strategy not in (None, "search"):
            return str(self.strategy)
        if self == Strength(strategy=self.strategy, depth=self.depth):
            return tr("depth {depth}", depth=self.depth)
        return str(self.limit)
