"""The bitboard solver's rules against plain minimax. Uncompiled, each node can be watched."""

import math
import random
from collections import Counter

import pytest

from minimax import Minimax, endings, sign
from searching import uncompiled_root
from velha_engine import kernel
from velha_engine.assets.registry import LINEAR_WEIGHTS
from velha_engine.kernel.native.constants import WIN
from velha_engine.kernel.solver import proof_table, subgames
from velha_engine.kernel.solver.bitboard_solver import Solver
from velha_engine.kernel.solver.follow_up import FollowUp
from velha_engine.kernel.solver.guidance.subgame_picker import SubgamePicker
from velha_engine.kernel.solver.proof_table import ProofTable
from velha_engine.kernel.solver.relevance_zones import RelevanceZones
from velha_engine.search.root_move import bead_cells
from velha_engine.search.table_memory import TableMemory
from velha_engine.search.threads import Threads
from velha_protocol import Game, Position
from velha_protocol.rules.geometry import lines_through, pegs

EMPTY_CELLS = {
    "n=4": 9,
    "connect4": 13,
    "width=4 length=2 height=4 k=4": 11,
    "width=5 length=1 height=5 k=4": 14,
    "width=4 length=3 height=2 k=4": 10,
    "width=3 length=1 height=7 k=3": 14,
}


class Watch:
    """Checks the bound at every node, and counts the rules that it used."""

    def __init__(self, monkeypatch):
        self.used = Counter()
        self._rng = random.Random(0)
        self._patch = monkeypatch
        self._after(Solver, "_prove", self._check)
        self._count(FollowUp, "write_zone", self._kind_of_follow_up)
        self._count(Solver, "_has_no_win_in_three", lambda _, is_late: is_late and "too late")
        self._count(Solver, "_prove_subgame", lambda _, __, bound: bound < WIN and "subgame")
        self._count(subgames.Subgames, "recall", lambda _, __, bound: bound < WIN and "recalled")
        self._count(ProofTable, "_holds", lambda _, __, holds: "found" if holds else "unfit")
        self._count(RelevanceZones, "pair_off", self._kind_of_pair)

    def _after(self, owner, name, then):
        method = getattr(owner, name)

        def watched(*arguments):
            result = method(*arguments)
            then(*arguments, result)
            return result

        self._patch.setattr(owner, name, watched)

    def _count(self, owner, name, rule):
        self._after(owner, name, lambda *arguments: self.used.update([rule(*arguments)]))

    @staticmethod
    def _kind_of_follow_up(follow_up, bound, _):
        is_early = bound < follow_up.board.geometry.cells - WIN
        return "early loss" if is_early else "loss" if bound else "draw"

    @staticmethod
    def _kind_of_pair(zones, move, reply, either, paired):
        on_top = reply == move + zones.board.geometry.pegs
        return paired and ("apart" if not on_top else "entered" if either else "on top")

    def _check(self, solver, target, _expected, bound):
        board = solver.board
        if board.promised & (board.theirs if bound >= target else board.mine):
            self.used["guess"] += 1  # the follower fails, which proves nothing
            return
        if board.promised:
            bound = sign(bound)  # in a subgame, lengths mean nothing
        if bound >= target:
            assert self._score(board.mine, board.theirs, board.promised) >= bound
            return
        assert self._score(board.mine, board.theirs, board.promised) <= bound
        # Hand the loser every bead that the zone can spare: the bound must still hold.
        taken, winner = board.mine | board.theirs, board.theirs
        beads = [1 << cell for cell in range(64) if winner >> cell & 1]
        for bead in self._rng.sample(beads, len(beads)):
            if solver.zones.hold(board.beads, winner ^ bead):
                winner ^= bead
                self.used["spared"] += 1
        promised = board.promised & (board.mine | winner)
        score = self._score(taken ^ winner, winner, promised)
        assert (sign(score) if board.promised else score) <= bound

    def _score(self, mine, theirs, promised):
        if promised:
            return self.truth.subgame_outcome(mine, theirs, promised)
        value = self.truth.value(mine, theirs)
        return sign(value) * (WIN - self.truth.game.cells - 1 + abs(value))


def watch_endings(watch, settings, count, seed):
    game = Game.parse(settings)
    threads = Threads(game, LINEAR_WEIGHTS, [*kernel.builds(game)][-1])
    table, watch.truth = TableMemory(1), Minimax(game)
    slowest = WIN - game.cells
    for position in endings([settings], EMPTY_CELLS[settings] - 1, count, seed):
        for _ in range(2):  # with either side to move
            threads.begin(bead_cells(position), table, bytearray(1))
            threads.root.set_limits(10**9, math.inf, bytearray(1), bytearray(1))
            if not threads.root.winning_pegs(len(position.beads) % 2):
                for target in (1, 0, slowest + 3, -slowest - 2, -slowest):
                    threads.root.solver.prove(target)
            position.pop()


@pytest.mark.parametrize(
    ("count", "seed"), [(4, 4), pytest.param(240, 5, marks=pytest.mark.slow)], ids=["few", "many"]
)
def test_every_bound_and_its_zone_agree_with_minimax(monkeypatch, count, seed):
    """On this many endings of each board."""
    watch = Watch(monkeypatch)
    monkeypatch.setattr(proof_table, "LOCAL_CELLS", 6)
    for game in EMPTY_CELLS:
        watch_endings(watch, game, count, seed)
    rules = ("draw", "loss", "subgame", "found", "unfit", "on top", "apart", "entered", "spared")
    rules += ("early loss", "too late", "guess")
    assert min(watch.used[rule] for rule in rules) >= 3 * count // 4, watch.used


@pytest.mark.parametrize(
    ("count", "seed"), [(6, 6), pytest.param(160, 7, marks=pytest.mark.slow)], ids=["few", "many"]
)
def test_any_pegs_with_an_even_number_of_cells_may_be_filled(monkeypatch, count, seed):
    """The network chooses them only where minimax cannot follow, so here they are drawn by lot."""
    watch, lot = Watch(monkeypatch), random.Random(seed)

    def any_fill(picker, _settled):
        board = picker.board
        cells = [1 << cell for cell in range(64) if board.playable >> cell & 1]
        fill = board.upwards(sum(lot.sample(cells, min(len(cells) - 1, lot.randint(1, 2)))))
        return 0 if fill.bit_count() % 2 else fill

    monkeypatch.setattr(SubgamePicker, "choose", any_fill)
    monkeypatch.setattr(subgames, "RECALLED_CELLS", 0)
    for game in EMPTY_CELLS:
        watch_endings(watch, game, count, seed)
    assert watch.used["subgame"] >= count, watch.used
    assert watch.used["recalled"] >= count // 3, watch.used


def test_a_proof_that_leans_on_a_promise_does_not_stand_in_for_a_blocked_line():
    """The first position stores such a proof. In the second, the winner has the promised cell."""
    game = Game.parse("connect4")
    first, second = (138722976580, 1108102682811), (2246606915739, 155869312868)
    third = (30334605499, 2372141623108)
    threads, table = Threads(game, LINEAR_WEIGHTS, [*kernel.builds(game)][-1]), TableMemory(1)

    def bound(mine, theirs, target):
        sides = (theirs, mine) if (mine | theirs).bit_count() % 2 else (mine, theirs)
        threads.root.load(*([cell for cell in range(64) if side >> cell & 1] for side in sides))
        return threads.root.solver.prove(target)

    threads.begin(([], []), table, bytearray(1))
    threads.root.set_limits(10**9, math.inf, bytearray(1), bytearray(1))
    for position, target in ((first, 1), (first, 0), (second, 0)):
        bound(*position, target)
    assert bound(*third, 0) < 0
    assert Minimax(game).value(*third) < 0


def test_a_position_on_one_row_of_pegs_is_not_symmetric_for_that_alone():
    """A symmetric node's zone holds every bead, so its proof serves no other position."""
    for moves, is_symmetric in (("(4,1)", True), ("(3,1)", False)):
        worker = uncompiled_root(Position("connect4", moves)).worker
        assert bool(worker.symmetries[1]) == is_symmetric


@pytest.mark.parametrize(
    "sizes", [(4, 4, 4, 4), (3, 3, 3, 2), (4, 4, 4, 3), (8, 1, 8, 4), (8, 1, 8, 5), (5, 5, 5, 5)]
)
def test_a_bitboard_is_used_where_the_cells_and_lines_fit(sizes):
    game = Game(*sizes)
    cells = [(*peg, level + 1) for peg in pegs(game) for level in range(game.height)]
    lines = {frozenset(line) for cell in cells for line in lines_through(game, cell)}
    assert kernel.fits_bitboard(game) == (len(cells) <= 64 and len(lines) <= 128)
