"""Follows a proof against every defence, down to the leaves."""

from collections import deque
from typing import NamedTuple

from velha_protocol import IllegalMoveError, Move, Position
from velha_protocol.records import Proof
from velha_protocol.rules import after, canonical_fen, format_moves, successors, winning_moves


class GapError(Exception):
    """Why a proof does not hold."""


class Leaf(NamedTuple):
    """A position that an engine must solve. The defender is to move."""

    line_number: int
    moves: tuple[Move, ...]


def leaves_of(proof: Proof) -> list[Leaf]:
    """The leaves that the proof depends on. Raises `GapError` for the gap nearest to its start."""
    game, start = proof.start.game, proof.start
    if start.is_over:
        raise GapError(f"the moves of the heading end the game ({start.result})")
    waiting: deque[Position] = deque()
    seen: set[str] = set()
    leaves: list[Leaf] = []
    unused = {step.line_number for step in proof.steps.values()}

    def is_new(position: Position) -> bool:
        board = canonical_fen(game, position.fen())
        new = board not in seen
        seen.add(board)
        return new

    # In a draw each side has a strategy, so the positions are visited again for each prover.
    for prover in proof.provers:
        seen.clear()
        waiting += filter(is_new, [start] if start.turn is prover else successors(start))
        while waiting:
            position = waiting.popleft()
            if _prover_has_succeeded(proof, position) or winning_moves(position, prover):
                continue
            step = proof.find(position)
            if step is None:
                raise GapError(f"no line gives {position.turn}'s move {_where(position)}")
            unused.discard(step.line_number)
            try:
                position = after(position, step.move)
            except IllegalMoveError as error:
                raise GapError(f"line {step.line_number}, {_where(position)}: {error}") from None
            if _prover_has_succeeded(proof, position):
                continue
            if not step.leaf:
                waiting += filter(is_new, successors(position))
            elif is_new(position):
                leaves.append(Leaf(step.line_number, tuple(position.moves)))
    if unused:
        raise GapError(f"line {min(unused)} is spare: no game that follows the proof needs it")
    return leaves


def _prover_has_succeeded(proof: Proof, position: Position) -> bool:
    """Whether the game is over. A winner is the defender, since we never play the prover's win."""
    if position.winner:
        raise GapError(f"{position.winner} wins {_where(position)}")
    if position.is_over and proof.winner:
        raise GapError(f"the game is drawn {_where(position)}")
    return position.is_over


def _where(position: Position) -> str:
    return f"after {format_moves(position.moves)}" if position.moves else "on the empty board"
