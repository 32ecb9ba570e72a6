"""Short searches that tell how good each safe move is, and which should have the smallest proof."""

from velha_engine.kernel.native.constants import MAX_EVAL
from velha_engine.proving.forecast import cost_ratio
from velha_engine.proving.jobs import Estimate, Expand
from velha_engine.search.deepening import Deepening
from velha_engine.search.root_move import RootMove, bead_cells, move_of
from velha_engine.search.table_memory import TableMemory
from velha_engine.search.threads import Threads
from velha_protocol import Position
from velha_protocol.rules import after

_GLANCE_SHARE = 1 / 200
_LEAST_GLANCE = 100
_OVERRUN = 4
"""A search may take this many times its nodes, to finish the depth that it has begun."""
_RIVALS = 6
_CLEAR_LEAD = 150
_RIVAL_SHARE = 0.6
"""With a clear lead, each of the best few moves is a rival if it keeps this share of the lead."""
_DECIDED_RATIO = 1e-6
"""The cost of a reply that a search proves to lose, over that of a reply with a score of 0."""


class Estimator:
    """Its table is kept from one position to the next, since their searches overlap."""

    def __init__(self, threads: Threads, table: TableMemory, stop: bytearray) -> None:
        self._threads, self._table, self._stop = threads, table, stop

    def estimate_moves(self, position: Position, job: Expand) -> tuple[dict[int, Estimate], int]:
        """The estimate after each safe move, and the nodes that they took.

        Each move gets a glance. Then a long search chooses one, which gets the position's score.
        """
        root = self._threads.root
        before = root.nodes()
        self._begin(position, job.nodes)
        pegs = dict.fromkeys(root.mirror_images(peg)[0] for peg in root.safe_pegs())
        glance = max(int(job.nodes * _GLANCE_SHARE), _LEAST_GLANCE)
        estimates = {peg: self._estimate(_after(position, peg), glance) for peg in pegs}
        if estimates and all(each.safe_moves for each in estimates.values()):
            best = self._best_moves(position, estimates, job)
            chosen, least = self._cheapest(position, best, self._threads.nodes), -best[0].score
            for peg, each in estimates.items():
                score = least if peg == chosen else max(each.score, least)
                estimates[peg] = each._replace(score=score)
            estimates = {chosen: estimates[chosen]} | estimates  # the tree's choice in a tie
        return estimates, root.nodes() - before

    def _estimate(self, position: Position, nodes: int) -> Estimate:
        self._begin(position, nodes)
        if not (pegs := self._threads.root.safe_pegs()):
            return Estimate(0, 0)
        best = Deepening(self._threads, pegs, 1, selective=True).spend(nodes)
        return Estimate(best.score, len(pegs))

    def _best_moves(
        self, position: Position, estimates: dict[int, Estimate], job: Expand
    ) -> list[RootMove]:
        threads = self._threads
        self._begin(position, job.nodes)
        pegs = {peg: -estimates[peg].score for peg in sorted(estimates, key=estimates.__getitem__)}
        has_lead = max(job.score, *pegs.values()) > _CLEAR_LEAD
        deepening = Deepening(threads, pegs, _RIVALS if has_lead else 1, selective=True)
        while deepening.deepen() and deepening.plies < threads.empty_cells:
            best = deepening.best[0]
            deserved = min(job.worth * cost_ratio(best.score, job.score), job.nodes)
            if best.decided or 2 * threads.nodes >= deserved:
                break
        return deepening.best

    def _cheapest(self, position: Position, best: list[RootMove], nodes: int) -> int:
        """The best score often goes to a slow win, in which every reply needs a long proof."""
        rivals = [move for move in best if move.score > _RIVAL_SHARE * best[0].score]
        if best[0].decided or best[0].score <= _CLEAR_LEAD or len(rivals) < 2:
            return best[0].peg

        def cost(move: RootMove) -> float:
            later = _after(position, move.peg)
            return self._cost_of_replies(later, nodes // len(rivals)) / move.score

        return min(rivals, key=cost).peg

    def _cost_of_replies(self, position: Position, nodes: int) -> float:
        self._begin(position, nodes)
        pegs = self._threads.root.safe_pegs()
        each = max(nodes // len(pegs), _LEAST_GLANCE)
        scores = [self._estimate(_after(position, peg), each).score for peg in pegs]
        return sum(
            _DECIDED_RATIO if score > MAX_EVAL else cost_ratio(max(score, 0), 0) for score in scores
        )

    def _begin(self, position: Position, nodes: int) -> None:
        self._threads.begin(bead_cells(position), self._table, self._stop, _OVERRUN * nodes)


def _after(position: Position, peg: int) -> Position:
    return after(position, move_of(position.game, peg))
