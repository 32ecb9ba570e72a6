"""An opponent for a board as small as tic-tac-toe's. It plays for whatever has been seen least.

It knows every position, and learns how the program answers. Each of its moves leads to the most
news that it can expect: a win or a block on a line not yet tried, or a new way for a game to end.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator
from functools import cache
from itertools import takewhile
from random import Random
from typing import NamedTuple

from velha_gui.classroom.marking.playing.tasks import duty_in
from velha_gui.classroom.marking.playing.trial_game import TrialGame
from velha_protocol import Color, Game, Move, Position
from velha_protocol.rules import after, lines, winning_moves

MAX_CELLS = 9
_TRAP = 4
_NEW_POSITION = 0.05
"""A position that has not been seen is worth this much, even if its kind has."""
_NEW_RIVAL = 0.5


class _Node(NamedTuple):
    turn: Color
    children: dict[Move, str]
    likely: tuple[Move, ...]
    """What a program will probably choose from."""
    kinds: tuple[Hashable, ...]
    """What is tried if the program has the move here, or if the game ends here."""
    rivals: tuple[Hashable, ...]
    """A win or a block, with each other free peg. It may be right only for liking that peg best."""


class Explorer:
    def __init__(self, game: Game, rng: Random) -> None:
        self._nodes, self._rng, self._start = _nodes(game), rng, Position(game).fen()
        self._answers: dict[str, list[Move]] = defaultdict(list)
        self._seen = Counter[Hashable]()
        self._slow: set[tuple[Hashable, Color]] = set()
        """The kinds of ending at which it hangs. Seeing that once is enough."""
        self._values: dict[tuple[str, Color], float] = {}
        self._varies = self._misses = False
        """If it varies its answers and also misses wins or blocks, it may play anything."""

    def __call__(self, position: Position) -> Move:
        children, color = self._nodes[position.fen()].children, position.turn.other
        moves = self._rng.sample(list(children), len(children))
        return max(moves, key=lambda move: self._value(children[move], color))

    def has_news(self, color: Color) -> bool:
        """Whether a game can still reach a position in which the program has not been seen."""
        return self._is_open(self._start, color, set())

    def learn(self, game: TrialGame) -> None:
        color = game.terms.color
        for turn in game.turns:
            answers = self._answers[fen := turn.position.fen()]
            answers.append(turn.move)
            self._varies |= len(set(answers)) > 1
            self._misses |= turn.move not in self._nodes[fen].likely
        if game.breakdown:
            self._answers.setdefault(game.position.fen(), [])
        for position in (*(turn.position for turn in game.turns), game.position):
            node = self._nodes[fen := position.fen()]
            self._seen.update((kind, color) for kind in {fen, *node.kinds, *node.rivals})
        if game.end and game.end.has_hung:
            self._slow.add((self._nodes[game.position.fen()].kinds[-1], color))
        self._values.clear()

    def _next(self, fen: str, color: Color) -> list[str]:
        node = self._nodes[fen]
        if node.turn is not color or (self._varies and self._misses):
            return list(node.children.values())
        return [node.children[move] for move in self._answers.get(fen, node.likely)]

    def _value(self, fen: str, color: Color) -> float:
        if (fen, color) not in self._values:
            node = self._nodes[fen]
            later = [self._value(each, color) for each in self._next(fen, color)] or [0]
            value = sum(later) / len(later) if node.turn is color else max(later)
            if node.turn is color or not node.children:
                value += sum((1 + self._seen[kind, color]) ** -2 for kind in node.kinds)
                value += _NEW_RIVAL * sum(not self._seen[each, color] for each in node.rivals)
                value -= 2 * _TRAP * any((kind, color) in self._slow for kind in node.kinds)
                value += _NEW_POSITION * (not self._seen[fen, color])
            self._values[fen, color] = value
        return self._values[fen, color]

    def _is_open(self, fen: str, color: Color, visited: set[str]) -> bool:
        node = self._nodes[fen]
        if (node.turn is color or not node.children) and not self._seen[fen, color]:
            return True
        visited.add(fen)
        later = (each for each in self._next(fen, color) if each not in visited)
        return any(self._is_open(each, color, visited) for each in later)


@cache
def _nodes(game: Game) -> dict[str, _Node]:
    nodes: dict[str, _Node] = {}
    position = Position(game)

    def visit() -> str:
        if (fen := position.fen()) not in nodes:
            children = {}
            for move in position.legal_moves():
                position.push(move)
                children[move] = visit()
                position.pop()
            duty = duty_in(position)
            likely = tuple((duty and duty.lines) or children)
            nodes[fen] = _Node(position.turn, children, likely, _kinds(position), _rivals(position))
        return fen

    visit()
    return nodes


def _kinds(position: Position) -> tuple[Hashable, ...]:
    """Each line is a kind. So is each result and each common trap, and these count more."""
    if position.is_over:
        game, winner = position.game, position.winner
        # Three empty cells are equal too. A careless test stops there, before the winning line.
        earlier = takewhile(lambda line: line != position.winning_line, lines(game))
        empty_lines = filter(position.beads.keys().isdisjoint, earlier)
        traps = [(winner, line, "empty") for line in empty_lines] * _TRAP
        is_full = len(position.moves) == game.cells
        return *[winner, *traps] * _TRAP, (winner, position.winning_line), (winner, is_full)
    moves, duty = position.legal_moves(), duty_in(position)
    if not duty:  # a quiet move: which pegs are left to prefer?
        return (frozenset(moves),)
    if len(duty.lines) != 1 or len(moves) == 1:
        return ()
    [(move, line)] = duty.lines.items()
    temptations = set(_temptations(position, move)) if duty.task == "win" else ()
    return (duty.task, move, line), *[*temptations] * _TRAP


def _rivals(position: Position) -> tuple[Hashable, ...]:
    if position.is_over or not (duty := duty_in(position)) or len(duty.lines) != 1:
        return ()
    [(move, line)] = duty.lines.items()
    return tuple((duty.task, move, line, peg) for peg in position.legal_moves() if peg != move)


def _temptations(position: Position, win: Move) -> Iterator[tuple[str, bool]]:
    """What a program may play in place of the win, and whether it comes to that peg first."""
    own, blocks = position.turn, winning_moves(position, position.turn.other)
    for move in (move for move in position.legal_moves() if move != win):
        if move in blocks:
            yield "a block", move[::-1] < win[::-1]
        if set(blocks) <= {move} and winning_moves(after(position, move), own)[1:]:
            yield "a slower win", move[::-1] < win[::-1]
