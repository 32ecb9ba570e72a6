"""The `search` strategy: it holds the table and the threads, and answers each kind of request."""

import math
import random
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from velha_engine import kernel
from velha_engine.assets.network_file import NetworkFile, read_network
from velha_engine.assets.registry import LINEAR_WEIGHTS, Weights, default_weights
from velha_engine.assets.shipped_proofs import ShippedProofs
from velha_engine.kernel.native.constants import WIN
from velha_engine.search.book import shipped_book
from velha_engine.search.root_move import RootMove, bead_cells, move_of, peg_of
from velha_engine.search.table_memory import TableMemory
from velha_engine.search.task import Task, needs_selective, solver_slice
from velha_engine.search.threads import ENDLESS, Threads
from velha_engine.search.time_control import time_limits
from velha_protocol import Color, Game, Info, Limit, Move, Position, Score
from velha_protocol.server import Report, StopSignal

if TYPE_CHECKING:
    from velha_engine.kernel.root import Root
    from velha_engine.kernel.search.parameters import Parameters

DEFAULT_HASH = 64


@dataclass(slots=True)
class Settings:
    """The options that can change between any two moves."""

    threads: int = 1
    multipv: int = 1
    seed: int = 0
    book: bool = True
    keeps_hash: bool = False
    parameters: dict[str, int] = field(default_factory=dict)
    """Those of the search's parameters that the user has set."""


class Controller:
    """A method that raises ValueError has changed nothing."""

    def __init__(self, game: Game, settings: Settings | None = None) -> None:
        self.is_compiled = kernel.is_compiled()
        self._settings = settings or Settings()
        self._table = TableMemory(DEFAULT_HASH)
        self._network: NetworkFile | None = None
        self._uses_shipped_network = True
        self._threads = Threads(game, default_weights(game))
        self._book, self._shipped_proofs = shipped_book(game), ShippedProofs(game)
        self._is_table_selective = self._was_by_time_alone = False
        self._certified_defender: Color | None = None

    def set_hash(self, megabytes: int) -> None:
        self._table = TableMemory(megabytes)

    def set_network(self, source: str) -> None:
        """Use the network in this file, and play only its board; or `default`, or `none`."""
        if not source:
            raise ValueError("Network needs a path, 'default' or 'none'")
        network = None
        if source.lower() not in ("default", "none"):
            network = read_network(Path(source))
            try:
                Threads(network.game, network.weights)
            except ValueError as error:  # only the kernel knows how many weights a board needs
                raise ValueError(f"cannot load the network {source!r}: {error}") from error
        self._network, self._uses_shipped_network = network, source.lower() != "none"
        self._threads = Threads(self._threads.game, self._weights(self._threads.game))
        self._table.clear()

    def _weights(self, game: Game) -> Weights:
        if self._network is not None and self._network.game == game:
            return self._network.weights
        return default_weights(game) if self._uses_shipped_network else LINEAR_WEIGHTS

    def _require_network_for(self, game: Game) -> None:
        """`set_network` cannot check this, because the board may be chosen after the network."""
        if self._network is not None and self._network.game != game:
            raise ValueError(f"the Network is for {self._network.game}, not for {game}")

    def new_game(self, game: Game) -> None:
        self._require_network_for(game)
        if game != self._threads.game:
            threads = Threads(game, self._weights(game))
            self._table.reallocate()
            self._threads = threads
            self._book, self._shipped_proofs = shipped_book(game), ShippedProofs(game)
        self._table.clear()

    def default_parameters(self) -> "Parameters":
        """The search's parameters for this board and evaluation, where the user sets none."""
        self._threads.tune({})
        return self._threads.root.parameters()

    def counters(self) -> dict[str, int]:
        """What the first thread's searches on this board did."""
        return self._threads.root.counters()

    def warm_up(self) -> None:
        """Do now what would otherwise slow the first timed move."""
        self._table.warm()
        self._threads.resize(self._settings.threads)

    def search(
        self,
        position: Position,
        limit: Limit,
        stop: StopSignal,
        report: Report,
        multipv: int | None = None,
    ) -> Move:
        """The best move within the limits. The game is not over. `multipv` overrides the option."""
        self._require_network_for(position.game)
        started, settings, threads = time.monotonic(), self._settings, self._threads
        multipv = multipv or settings.multipv
        # Step 1. Clear the table, so that the answer repeats. Timed searches and `KeepHash` keep
        # it, but an exhaustive search must never find the guesses of a selective one.
        is_selective = needs_selective(limit)
        by_time_alone = is_selective and limit.nodes is None
        keeps_table = settings.keeps_hash or (by_time_alone and self._was_by_time_alone)
        if not keeps_table or (self._is_table_selective and not is_selective):
            self._table.clear()
        self._is_table_selective, self._was_by_time_alone = is_selective, by_time_alone
        self._certified_defender = None

        # Step 2. Give every thread the position and the limits.
        times = time_limits(position, limit)
        threads.resize(settings.threads)
        threads.tune(settings.parameters)
        deadline = started + times.maximum
        threads.begin(bead_cells(position), self._table, stop.flag, limit.nodes, deadline)

        # Step 3. Answer from the shipped proofs, or in a timed game from the book.
        rng = random.Random(f"{settings.seed} {position.fen()}") if settings.seed else None
        if settings.book and multipv == 1 and not limit.infinite and not limit.searchmoves:
            known = None
            if by_time_alone:
                known = self._proved_win(position) or self._book_move(position, rng)
            elif limit.solve == "outcome" and limit.max_plies is None:
                known = self._proved_win(position) or self._proved_loss(position)
            if known:
                report(known)
                return known.pv[0]

        # Step 4. Settle the moves that win or lose at once, and search the others.
        moves = self._candidates(position, limit, multipv, rng)
        task = Task(threads, limit, multipv, moves, report, started)
        # If the set-up was slow, the search still gets half of its time.
        threads.deadline = max(deadline, time.monotonic() + times.maximum / 2)
        any_move = multipv == 1 and not limit.searchmoves and rng is None
        return move_of(position.game, task.run(times, any_move=any_move).peg)

    def certify(
        self, position: Position, outcome: str, stop: StopSignal, send: Callable[[bytes], None]
    ) -> Info:
        """Send a certificate that the mover gets at most `outcome`, or find a move for more."""
        self._require_network_for(position.game)
        threads, target = self._threads, 0 if outcome == "loss" else 1
        # The checker knows only the proofs that were certified against the same colour.
        if not self._settings.keeps_hash or position.turn is not self._certified_defender:
            self._table.clear()
        self._certified_defender = position.turn
        threads.tune(self._settings.parameters)
        threads.begin(bead_cells(position), self._table, stop.flag, ENDLESS)
        if wins := threads.root.winning_pegs(threads.beads % 2):
            return Info(pv=(move_of(position.game, wins[0]),))
        score, peg = None, 0
        while score is None and not threads.spent:
            nodes = solver_slice(threads.nodes)
            score, peg = threads.ask(lambda root: root.certify(target, send), nodes)
        does_better = score is not None and score >= target
        return Info(nodes=threads.nodes, pv=(move_of(position.game, peg),) if does_better else ())

    def book(self, position: Position) -> dict[Move, Score]:
        """The book's moves with their estimate, and the moves that a shipped proof decides."""
        scores: dict[Move, Score] = {}
        if entry := self._book.find(position):
            images = (each for move in entry.moves for each in self.mirror_images(position, move))
            scores = dict.fromkeys(images, Score("cp", entry.score))
        return scores | self._shipped_proofs.scores(position)

    def _proved_win(self, position: Position) -> Info | None:
        move = self._shipped_proofs.winning_move(position)
        return Info(self._threads.empty_cells, Score("win"), pv=(move,)) if move else None

    def _proved_loss(self, position: Position) -> Info | None:
        if not self._shipped_proofs.is_lost(position):
            return None
        move = move_of(position.game, next(iter(self._threads.root.safe_pegs())))
        return Info(self._threads.empty_cells, Score("loss"), pv=(move,))

    def _book_move(self, position: Position, rng: random.Random | None) -> Info | None:
        entry = self._book.find(position)
        if entry is None or not entry.moves:
            return None
        move = entry.moves[0]
        if rng is not None:
            move = rng.choice(self.mirror_images(position, rng.choice(entry.moves)))
        return Info(1, Score("cp", entry.score), pv=(move,))

    def _candidates(
        self, position: Position, limit: Limit, multipv: int, rng: random.Random | None
    ) -> tuple[list[RootMove], dict[int, int]]:
        """The allowed moves that win or lose at once; and the safe ones, with their priorities.

        Of equally good moves the search keeps the first, so `rng` varies their order.
        """
        root, beads = self._threads.root, self._threads.beads
        allowed = [peg_of(position.game, m) for m in limit.searchmoves or position.legal_moves()]
        allowed = list(dict.fromkeys(allowed))
        safe = root.safe_pegs(needs_selective(limit))
        if rng is not None:
            rng.shuffle(allowed)
            safe = {peg: priority + rng.randrange(64) for peg, priority in safe.items()}
        wins, blocks = root.winning_pegs(beads % 2), root.winning_pegs(1 - beads % 2)
        settled = [RootMove(peg, WIN - beads - 1) for peg in allowed if peg in wins]
        losses = [peg for peg in allowed if peg not in wins and peg not in safe]
        losses.sort(key=lambda peg: peg not in blocks)  # a block at least looks like a fight
        settled += [RootMove(peg, beads + 2 - WIN) for peg in losses]
        pegs = sorted((p for p in allowed if p in safe and p not in wins), key=lambda p: -safe[p])
        if multipv == 1:
            pegs = _without_mirror_images(root, pegs)
        return settled, {peg: safe[peg] for peg in pegs}

    def perft(self, position: Position, plies: int, stop: StopSignal) -> dict[Move, int]:
        """For each move, the sequences of this many plies that it begins, until `stop` is set."""
        root = self._load(position)
        root.set_limits(ENDLESS, math.inf, stop.flag, bytearray(1))
        counts = {}
        for move in position.legal_moves():
            count = root.perft(peg_of(position.game, move), plies)
            if count is None:
                break
            counts[move] = count
        return counts

    def evaluate(self, position: Position) -> Score:
        self._require_network_for(position.game)
        return Score("cp", self._load(position).static_eval())

    def mirror_images(self, position: Position, move: Move) -> list[Move]:
        """This move, and those that the position's symmetries make its equals."""
        pegs = self._load(position).mirror_images(peg_of(position.game, move))
        return [move_of(position.game, peg) for peg in pegs]

    def _load(self, position: Position) -> "Root":
        self._threads.root.load(*bead_cells(position))
        return self._threads.root


def _without_mirror_images(root: "Root", pegs: list[int]) -> list[int]:
    """The first of each set of moves that the position's symmetries make equal."""
    firsts: dict[int, int] = {}
    for peg in pegs:
        firsts.setdefault(root.mirror_images(peg)[0], peg)
    return list(firsts.values())
