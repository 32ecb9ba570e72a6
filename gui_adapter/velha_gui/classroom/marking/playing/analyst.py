"""Our own engine, which judges a program's moves and plays against it."""

from functools import cached_property
from random import Random

from velha_protocol import Engine, Game, Info, Limit, Move, Position, Score
from velha_protocol.ladder import STEP_NODES, step_options

_ALL_MOVES = 256
_PLAIN = {"Book": "false", "Network": "none", "Hash": "8"}
_STRONG = Limit(nodes=20_000)


class Analyst:
    """Each engine is started when it is first needed."""

    def __init__(self) -> None:
        self._engines: list[Engine] = []
        self._rankings: dict[tuple[Game, str, int], dict[Move, Info]] = {}

    def ranking(self, position: Position, plies: int) -> dict[Move, Info]:
        """Every move, the best first, after an exhaustive search."""
        if (key := (position.game, position.fen(), plies)) not in self._rankings:
            with self._judge.analyse(position, Limit(plies=plies)) as search:
                ranks = {info.multipv: info for info in search if info.pv}
            self._rankings[key] = {info.pv[0]: info for info in ranks.values()}
        return self._rankings[key]

    def strong_move(self, position: Position) -> Move:
        self._player.configure({"Skill": 20})
        return self._player.play(position, _STRONG).move

    def begin_as(self, skill: int, game: Game, rng: Random) -> None:
        self._player.configure(step_options(skill, rng))
        self._player.new_game(game)

    def step_move(self, position: Position) -> Move:
        """The move of the step that `begin_as` has chosen."""
        return self._player.play(position, Limit(nodes=STEP_NODES)).move

    @property
    def pids(self) -> list[int]:
        return [engine.pid for engine in self._engines]

    def close(self) -> None:
        for engine in self._engines:
            engine.close()

    @cached_property
    def _judge(self) -> Engine:
        self._engines.append(Engine.open(options={**_PLAIN, "MultiPV": _ALL_MOVES}))
        return self._engines[-1]

    @cached_property
    def _player(self) -> Engine:
        self._engines.append(Engine.open(options={"Hash": 8}))
        return self._engines[-1]


def plies_to_end(info: Info) -> int | None:
    """In how many plies the move wins or, if negative, loses; None if neither is proved."""
    match info.score:
        case Score("mate", moves):
            return 2 * moves - 1 if moves > 0 else 2 * moves
        case Score("win" | "loss" as outcome):  # the search has reached the end of the game
            return info.plies if outcome == "win" else -info.plies
    return None
