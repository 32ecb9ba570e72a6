"""Takes from a finished tree just the moves that its proof needs."""

from collections import deque

from velha_engine.proving.jobs import DRAWN, LOST, WON
from velha_engine.proving.tree import Node, Tree
from velha_protocol import Move, Position
from velha_protocol.records import Proof, Step
from velha_protocol.rules import after, canonical_fen, successors, winning_moves


def proof_of(tree: Tree, start: Position) -> Proof:
    outcome = tree.root.lower
    proof = Proof(start, {WON: start.turn, LOST: start.turn.other}.get(outcome))
    allowed = DRAWN if outcome == DRAWN else LOST
    waiting: deque[Position] = deque()
    for prover in proof.provers:
        waiting += [start] if start.turn is prover else successors(start)
    seen = set()
    while waiting:
        position = waiting.popleft()
        board = canonical_fen(tree.game, position.fen())
        if board in seen or position.is_over or winning_moves(position, position.turn):
            continue
        seen.add(board)
        move, leaf = _best_move(tree, position, allowed)
        proof.steps[position.fen()] = Step(move, leaf)
        if not leaf:
            waiting += successors(after(position, move))
    return proof


def _best_move(tree: Tree, position: Position, allowed: int) -> tuple[Move, bool]:
    """A move that holds the defender to `allowed`, and whether it is a leaf. Leaves come first."""
    holding: dict[Move, Node] = {}
    for move in position.legal_moves():
        node = tree.find(after(position, move))
        if node is not None and node.upper <= allowed:
            holding[move] = node
    move = min(holding, key=lambda move: holding[move].solver_upper > allowed)
    return move, holding[move].solver_upper <= allowed
