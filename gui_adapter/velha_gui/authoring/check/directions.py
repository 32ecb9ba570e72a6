"""Which directions a program sees: what it played when one move alone would win or block."""

from collections import defaultdict
from functools import cache
from typing import NamedTuple

from velha_gui.authoring.check.findings import TASKS, DirectionResult, Miss, Task
from velha_protocol import Game, Move, Position
from velha_protocol.rules import Line, format_moves, lines, lines_through, winning_moves


class Test(NamedTuple):
    """To take a win, or to block one, along a direction."""

    task: Task
    direction: str


class DirectionTests:
    def __init__(self, game: Game) -> None:
        self.game = game
        self.results = {
            Test(task, direction): DirectionResult(task=task, direction=direction)
            for task in TASKS
            for direction in lines_by_direction(game)
        }

    @property
    def untried(self) -> list[Test]:
        return [test for test, result in self.results.items() if not result.tried]

    def note(self, position: Position, played: Move) -> None:
        """Record how the program did, if the position is a test. A delayed win is not a miss."""
        if position.game != self.game or not (urgent := urgent_move(position)):
            return
        test, wanted = urgent
        if played != wanted and test.task == "win" and _wins_anyway(position, played):
            return
        result, moves = self.results[test], format_moves(position.moves)
        result.tried += 1
        if played != wanted and (not result.miss or len(moves) < len(result.miss.moves)):
            result.miss = Miss(moves=moves, played=str(played), wanted=str(wanted))


@cache
def lines_by_direction(game: Game) -> dict[str, list[Line]]:
    """The axes first, and the space diagonals last. A line of one bead has no direction."""
    found = defaultdict(list)
    for line in lines(game) if game.k > 1 else ():
        found[direction_of(line)].append(line)
    return {name: found[name] for name in sorted(found, key=lambda name: (len(name), name[::2]))}


def direction_of(line: Line) -> str:
    """The name of a line's direction. For example, on `x-z` the level falls as x rises."""
    steps = zip("xyz", *line[:2], strict=True)
    return "".join(f"{'-+'[to > at]}{axis}" for axis, at, to in steps if at != to)[1:]


def urgent_move(position: Position) -> tuple[Test, Move] | None:
    """What the position tests, and the right move, if there is no doubt about either."""
    own, other = position.turn, position.turn.other
    wins = winning_moves(position, own)
    urgent = wins or winning_moves(position, other)
    if len(urgent) != 1 or len(position.legal_moves()) == 1:
        return None
    cell, owner = position.landing(urgent[0]), own if wins else other
    directions = {
        direction_of(line)
        for line in lines_through(position.game, cell)
        if line[1:] and all(each == cell or position.beads.get(each) is owner for each in line)
    }
    if len(directions) != 1 or (not wins and _loses_anyway(position, urgent[0])):
        return None
    return Test("win" if wins else "block", directions.pop()), urgent[0]


def _wins_anyway(position: Position, move: Move) -> bool:
    """Whether the mover then wins with its next move, whatever the reply."""
    mover = position.turn
    position.push(move)
    threats = winning_moves(position, mover)
    wins = position.winner is mover
    if threats and not winning_moves(position, mover.other):
        position.push(threats[0])
        wins = bool(winning_moves(position, mover))
        position.pop()
    position.pop()
    return wins


def _loses_anyway(position: Position, block: Move) -> bool:
    """Whether the mover loses even after the block. A program that sees this may play anything."""
    position.push(block)
    loses = any(_wins_anyway(position, move) for move in position.legal_moves())
    position.pop()
    return loses
