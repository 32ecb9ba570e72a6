"""The top of the game tree: what is proved of each position, and which to work on next.

The tree asks one question at a time: does the `attacker` win? So the attacker's goal is a win, and
the defender's is a draw. The next job goes to the move with the least cost for its chance of
success, much as in Expected Work Search (Randall and others, 2024). Transpositions and mirror
images share a node.
"""

from collections import Counter
from collections.abc import Callable, Container, Iterable, Iterator
from dataclasses import dataclass, field

from velha_engine.proving import jobs
from velha_engine.proving.forecast import Forecast, Forecaster
from velha_engine.proving.tree_history import Placement, TreeHistory
from velha_protocol import Color, Position
from velha_protocol.rules import canonical_fen

_HOPELESS = 0.1
"""With a smaller chance, the moves keep their order. So one branch is finished before the next is
begun, while the solver's table still holds its parts."""
_CAUTION = 6
"""The power of a move's chance in its rank. A doubt also means that a proof would cost more."""


@dataclass(eq=False, repr=False, slots=True)  # a repr would print the whole tree, by every path
class Node:
    fen: str
    """The board as first reached. It is not mirrored, so that a peg means the same in all nodes."""
    beads: int
    last: Placement | None
    """The move from its first parent."""
    estimate: jobs.Estimate = jobs.NO_ESTIMATE
    parents: list["Node"] = field(default_factory=list)
    children: dict["Node", Placement] = field(default_factory=dict)
    discounts: dict["Node", float] = field(default_factory=dict)
    """For each child, the history's factor for its cost, fixed when the node was expanded."""
    begun: bool = False
    spent: int = 0
    """The nodes of its jobs, and of those below it. A position counts under its first parent."""
    expanded: bool = False
    """Whether every safe move is among the children."""
    solver_upper: int = jobs.WON
    """An upper bound that the solver proved in one job. Such a node can be a leaf of the proof."""
    too_hard: bool = False
    """Whether the solver gave up on it."""
    lower: int = jobs.LOST
    upper: int = jobs.WON
    """The proved bounds on the outcome, for the side to move."""
    forecast: Forecast = Forecast(0.5, 1, 1)  # noqa: RUF009 (it is immutable)

    @property
    def turn(self) -> Color:
        return Color.BLACK if self.beads % 2 else Color.WHITE


class Tree:
    def __init__(self, start: Position) -> None:
        """The mover has no win at once."""
        self.game = start.game
        self.nodes: dict[str, Node] = {}
        self.root = self._node(start.fen(), len(start.beads), None)
        self.attacker = start.turn
        self._forecaster = Forecaster()
        self._history = TreeHistory()

    def find(self, position: Position) -> Node | None:
        return self.nodes.get(canonical_fen(self.game, position.fen()))

    def goal(self, node: Node) -> int:
        return jobs.WON if node.turn is self.attacker else jobs.DRAWN

    def is_open(self, node: Node) -> bool:
        return node.lower < self.goal(node) <= node.upper

    def record(self, result: jobs.Result) -> None:
        """Take in a job's result. Nothing follows from it until `update` or `refit`."""
        node = self.nodes[canonical_fen(self.game, result.fen)]
        if node.fen != result.fen:
            raise ValueError("its pegs are those of a mirror image")
        if node.parents and not node.begun:
            parent = node.parents[0]
            moves = parent.children
            self._history.choose(parent.beads, parent.last, moves[node], moves.values())
        node.begun = True
        for each in _first_line(node):
            each.spent += result.nodes
        if isinstance(result, jobs.Expanded):
            for peg, estimate in zip(result.pegs, result.estimates, strict=True):
                child = self._child(node, peg)
                child.estimate = jobs.Estimate(*estimate)
                move = node.children[child]
                node.discounts[child] = self._history.discount(node.beads, node.last, move)
                child.expanded |= child.estimate.safe_moves == 0
            node.expanded = True
        else:
            self._record_solve(node, result)

    def _record_solve(self, node: Node, result: jobs.Solved) -> None:
        if result.outcome is None:
            node.too_hard = True
        elif result.outcome >= result.goal:
            child = self._child(node, result.peg)
            child.solver_upper = min(child.solver_upper, -result.outcome)
        else:
            node.solver_upper = min(node.solver_upper, result.outcome)

    def _node(self, fen: str, beads: int, last: Placement | None) -> Node:
        return self.nodes.setdefault(canonical_fen(self.game, fen), Node(fen, beads, last))

    def _child(self, node: Node, peg: int) -> Node:
        rows = [row.split(",") for row in node.fen.split("/")]
        y, x = divmod(peg, self.game.width)
        rows[y][x] = rows[y][x].strip("-") + node.turn.value[0]
        move = Placement(peg, len(rows[y][x]))
        child = self._node("/".join(map(",".join, rows)), node.beads + 1, move)
        if node not in child.parents:
            child.parents.append(node)
            node.children[child] = move
        return child

    def update(self, fen: str) -> None:
        """Carry a result up to the root, a ply at a time."""
        node = self.nodes[canonical_fen(self.game, fen)]
        layer = dict.fromkeys(node.children or [node])
        while layer:
            self._refresh(layer)
            layer = dict.fromkeys(parent for each in layer for parent in each.parents)

    def refit(self) -> None:
        """Learn from the work so far, and ask about the side that is likelier to win."""
        nodes = sorted(self.nodes.values(), key=lambda node: -node.beads)
        for node in nodes:
            self._bound(node)
        self._forecaster = self._fitted(nodes)

        def ask_about(attacker: Color) -> tuple[bool, float]:
            self.attacker = attacker
            self._refresh(nodes)
            return self.is_open(self.root), self.attacker_chance

        attacker = self.attacker
        if ask_about(attacker.other) > ask_about(attacker):
            ask_about(attacker.other)

    def _fitted(self, nodes: list[Node]) -> Forecaster:
        """What positions cost in all. The solves alone are a poor guide: they are the easy ones."""
        forecaster = Forecaster()
        for node in nodes:
            reached = None if self.is_open(node) else node.lower >= self.goal(node)
            if node.too_hard or (node.begun and reached is not None):
                forecaster.observe(self._empty_cells(node), node.estimate, reached, node.spent)
        forecaster.fit()
        return forecaster

    def _empty_cells(self, node: Node) -> int:
        return self.game.cells - node.beads

    @property
    def attacker_chance(self) -> float:
        chance = self.root.forecast.chance
        return chance if self.root.turn is self.attacker else 1 - chance

    def _refresh(self, nodes: Iterable[Node]) -> None:
        """Each node's children come before it."""
        for node in nodes:
            self._bound(node)
            node.forecast = self._forecast(node)

    def _bound(self, node: Node) -> None:
        if not self._empty_cells(node):
            node.lower = node.upper = jobs.DRAWN
            return
        node.lower = max((-child.upper for child in node.children), default=jobs.LOST)
        best = max((-child.lower for child in node.children), default=jobs.LOST)
        node.upper = min(node.solver_upper, best if node.expanded else jobs.WON)

    def _forecast(self, node: Node) -> Forecast:
        if not self.is_open(node):
            return Forecast(node.lower >= self.goal(node), 0, 0)
        own = self._forecaster.forecast(self._empty_cells(node), node.estimate)
        if not node.expanded:
            return own
        moves = self._open_moves(node)
        chance = 1 - min(child.forecast.chance for child in moves)
        # Its moves' costs would not do: they leave out the work that they share, so the deeper a
        # branch grew, the cheaper its unexplored rivals would look.
        if_missed = own.if_missed * len(moves) / len(node.children)
        return own._replace(chance=chance, if_missed=if_missed)

    def _open_moves(self, node: Node) -> list[Node]:
        return list(filter(self.is_open, node.children))

    def candidates(self, node: Node) -> list[Node]:
        """The moves that may yet reach the goal, the best to work on first."""
        moves = self._open_moves(node)
        return sorted(moves, key=lambda move: _cost_per_success(move) * node.discounts[move])

    def work_left(self, start: Node) -> float:
        """The nodes that it takes to decide `start`, if each position below goes as expected."""
        return sum(
            self._forecaster.likely_cost(self._empty_cells(node), node.estimate)
            for node in self._frontier(start, self._needed)
        )

    def _needed(self, node: Node) -> list[Node]:
        """The moves that a proof should need: all if the mover is likely to fail, else the best."""
        if node.forecast.chance < _HOPELESS:
            return self._open_moves(node)
        candidates = self.candidates(node)
        return candidates if node.forecast.chance < 0.5 else candidates[:1]

    def next_node(self, busy: set[str]) -> Node | None:
        """Where the next job should go, if anywhere is free.

        First look for a node that is needed if the running jobs end as expected. If there is
        none, take any node that may be needed. Jobs keep apart, for neighbours would each prove
        what one could have left in the table for the other.
        """
        running = Counter(above for fen in busy for above in self._ancestors(fen))

        def apart(node: Node) -> list[Node]:
            return sorted(self._needed(node), key=running.__getitem__)

        needed = self._frontier(self.root, apart, busy)
        possible = self._frontier(self.root, self.candidates, busy)
        return next(needed, None) or next(possible, None)

    def _ancestors(self, fen: str) -> Iterator[Node]:
        layer = {self.nodes[canonical_fen(self.game, fen)]}
        while layer := {parent for node in layer for parent in node.parents}:
            yield from layer

    def _frontier(
        self, start: Node, moves: Callable[[Node], list[Node]], busy: Container[str] = ()
    ) -> Iterator[Node]:
        """The open nodes that are not yet expanded, depth first from `start` along `moves`."""
        waiting, seen = [start], set()
        while waiting:
            node = waiting.pop()
            if node in seen or node.fen in busy or not self.is_open(node):
                continue
            seen.add(node)
            if node.expanded:
                waiting += reversed(moves(node))
            else:
                yield node


def _first_line(node: Node) -> Iterator[Node]:
    """The node, its first parent, and so on up to the root."""
    yield node
    while node.parents:
        yield (node := node.parents[0])


def _cost_per_success(child: Node) -> float:
    """The work that proves a move, over its chance of success.

    A move that disappoints is left for another long before it is refuted, so that cost is left out.
    """
    return child.forecast.if_missed / max(1 - child.forecast.chance, 1e-6) ** _CAUTION
