"""Short searches that tell how good each safe move is."""

from velha_engine.proving.forecast import cost_ratio
from velha_engine.proving.jobs import Estimate, Expand
from velha_engine.search.deepening import Deepening
from velha_engine.search.root_move import RootMove, bead_cells, move_of
from velha_engine.search.table_memory import TableMemory
from velha_engine.search.threads import Threads
from velha_protocol import Position

_GLANCE_SHARE = 1 / 200
_LEAST_GLANCE = 100
_OVERRUN = 4
"""A search may take this many times its nodes, to finish the depth that it has begun."""


class Estimator:
    """Its table is kept from one position to the next, since their searches overlap."""

    def __init__(self, threads: Threads, table: TableMemory, stop: bytearray) -> None:
        self._threads, self._table, self._stop = threads, table, stop

    def estimate_moves(self, position: Position, job: Expand) -> tuple[dict[int, Estimate], int]:
        """The estimate after each safe move, and the nodes that they took.

        Each move gets a glance. Then one long search finds the best.
        """
        root = self._threads.root
        before = root.nodes()
        self._begin(position, job.nodes)
        pegs = dict.fromkeys(root.mirror_images(peg)[0] for peg in root.safe_pegs())
        glance = max(int(job.nodes * _GLANCE_SHARE), _LEAST_GLANCE)
        estimates = {peg: self._after(position, peg, glance) for peg in pegs}
        if estimates and all(each.safe_moves for each in estimates.values()):
            best = self._best(position, estimates, job)
            for peg, each in estimates.items():
                score = -best.score if peg == best.peg else max(each.score, -best.score)
                estimates[peg] = each._replace(score=score)
            estimates = {best.peg: estimates[best.peg]} | estimates  # the tree's choice in a tie
        return estimates, root.nodes() - before

    def _after(self, position: Position, peg: int, nodes: int) -> Estimate:
        position.push(move_of(position.game, peg))
        self._begin(position, nodes)
        position.pop()
        if not (pegs := self._threads.root.safe_pegs()):
            return Estimate(0, 0)
        best = Deepening(self._threads, pegs, 1, selective=True).spend(nodes)
        return Estimate(best.score, len(pegs))

    def _best(self, position: Position, estimates: dict[int, Estimate], job: Expand) -> RootMove:
        threads = self._threads
        self._begin(position, job.nodes)
        pegs = {peg: -estimates[peg].score for peg in sorted(estimates, key=estimates.__getitem__)}
        deepening = Deepening(threads, pegs, 1, selective=True)
        while deepening.deepen() and deepening.plies < threads.empty_cells:
            best = deepening.best[0]
            deserved = min(job.worth * cost_ratio(best.score, job.score), job.nodes)
            if best.decided or 2 * threads.nodes >= deserved:
                break
        return deepening.best[0]

    def _begin(self, position: Position, nodes: int) -> None:
        self._threads.begin(bead_cells(position), self._table, self._stop, _OVERRUN * nodes)
