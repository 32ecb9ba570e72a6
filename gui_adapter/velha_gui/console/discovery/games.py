"""A trial game. Our moves are chosen so that a wrong reading of the program's cannot last."""

from random import Random

from velha_gui.console.dialect import Dialect
from velha_gui.console.discovery.readings import Board, Readings, Turn
from velha_gui.console.discovery.run import Run
from velha_gui.console.discovery.words import Topic
from velha_protocol import Game, Move
from velha_protocol.rules import pegs

_PLIES_OF_RESISTANCE = 24
"""After so many we block no more, which shortens the game and shows how the program wins."""


def play(run: Run, move: tuple[str, ...], seat: int, readings: Readings, game: Game) -> None:
    """Play until the program stops or no reading is left. It has answered the start."""
    chance = Random(len(readings.turns))
    # The far corner is the first move that a wrong way of counting has refused.
    first = Move(1, 1) if ":0" in move[0] else Move(game.width, game.length)
    scripted = [first, Move(2, 1) if game.width > 1 else first] if not readings.turns else []
    own: list[Move] = []
    readings.follow(Turn(seat, None, run.output, run.is_over, bool(run.breakdown)))
    while not readings.is_hopeless and not run.is_over:
        if readings.alive and not readings.leader.is_playing:
            return
        own.append(scripted.pop(0) if scripted else _choose(readings, chance))
        played = [*readings.leader.board.moves, own[-1]] if readings.alive else own
        run.type(*Dialect(move=move).lines_for(game, played))
        ended = run.is_over or _announces_the_end(run, readings)
        readings.follow(Turn(seat, own[-1], run.output, ended, bool(run.breakdown)))
        if len(own) == 1 and len(readings.turns) == 2 and _refuses(run, readings):
            readings.alive.clear()
            return


def _refuses(run: Run, readings: Readings) -> bool:
    return any(map(Topic.REFUSAL.is_in, _news(run, readings.turns[:1])))


def _announces_the_end(run: Run, readings: Readings) -> bool:
    """Only where a line can just have been made, since it may also boast or warn."""
    if not readings.alive or not any(map(Topic.ENDING.is_in, _news(run, readings.turns[:3]))):
        return False
    board = readings.leader.board
    open_pegs = filter(board.has_room, pegs(board.game))
    is_near = any(board.makes_line(peg, side) for peg in open_pegs for side in (0, 1))
    return is_near and run.output.prompt not in (turn.output.prompt for turn in readings.turns[:3])


def _news(run: Run, earlier: list[Turn]) -> set[str]:
    old = {line for turn in earlier for line in turn.output.whole.splitlines()}
    return set(run.output.whole.splitlines()) - old


def _choose(readings: Readings, chance: Random) -> Move:
    board = readings.leader.board
    rivals = [rival.board for rival in readings.rivals[:40] if rival.is_playing]
    moves = filter(board.has_room, pegs(board.game))
    return max(moves, key=lambda move: _worth(move, board, rivals) + chance.random())


def _worth(move: Move, board: Board, rivals: list[Board]) -> float:
    """Fill the pegs that the program has played on, by the leader's count or by a rival's."""
    we = len(board.moves) % 2
    resisting = len(board.moves) < _PLIES_OF_RESISTANCE
    worth = 100.0 * board.makes_line(move, 1 - we) * (1 if resisting else -1)
    worth += 50 * board.makes_line(move, we) * (-1 if resisting else 1)
    fuller = [rival.heights[move] for rival in rivals if rival.heights[move] > board.heights[move]]
    worth += 3 * max(fuller, default=0)
    return worth + (move in board.moves[1 - we :: 2]) * (1 + (move.x != move.y))
