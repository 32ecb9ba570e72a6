"""A trial game. We choose the moves that are most likely to refute a wrong hypothesis."""

from random import Random

from velha_gui.console.dialect import Dialect
from velha_gui.console.discovery.hypotheses import Board, Hypotheses, Turn
from velha_gui.console.discovery.run import Run
from velha_gui.console.discovery.words import Topic
from velha_protocol import Move
from velha_protocol.rules import pegs

_BLOCKING_PLIES = 24
"""After this many plies we stop blocking, to shorten the game and to see how the program wins."""


def play(run: Run, move: tuple[str, ...], setup: int, hypotheses: Hypotheses) -> None:
    """After the answers at the start, play until the program stops or no hypothesis is left."""
    game, rng = hypotheses.game, Random(len(hypotheses.turns))
    # Begin in the corner that is off the board if we are wrong about counting from 0 or 1.
    first = Move(1, 1) if ":0" in move[0] else Move(game.width, game.length)
    scripted = [first, Move(2, 1) if game.width > 1 else first] if not hypotheses.turns else []
    own: list[Move] = []
    hypotheses.follow(Turn(setup, None, run.output, run.is_over, bool(run.breakdown)))
    while not hypotheses.is_hopeless and not run.is_over:
        if hypotheses.alive and not hypotheses.leader.is_playing:
            return
        own.append(scripted.pop(0) if scripted else _choose(hypotheses, rng))
        played = [*hypotheses.leader.board.moves, own[-1]] if hypotheses.alive else own
        run.answer(*Dialect(move=move).lines_for(game, played))
        ended = run.is_over or _announces_the_end(run, hypotheses)
        hypotheses.follow(Turn(setup, own[-1], run.output, ended, bool(run.breakdown)))
        if len(hypotheses.turns) == 2 and _newly_says(run, Topic.REFUSAL, hypotheses.turns[:1]):
            hypotheses.alive.clear()
            return


def _announces_the_end(run: Run, hypotheses: Hypotheses) -> bool:
    """Believe words such as `win` only if a line is possible: they may be a boast or a warning."""
    early = hypotheses.turns[:3]
    if not hypotheses.alive or not _newly_says(run, Topic.ENDING, early):
        return False
    board = hypotheses.leader.board
    open_pegs = filter(board.has_room, pegs(board.game))
    is_near = any(board.makes_line(peg, side) for peg in open_pegs for side in (0, 1))
    return is_near and run.output.prompt not in (turn.output.prompt for turn in early)


def _newly_says(run: Run, topic: Topic, earlier: list[Turn]) -> bool:
    """Whether the topic is in a line that the program did not print in those turns."""
    old = {line for turn in earlier for line in turn.output.whole.splitlines()}
    return any(map(topic.is_in, set(run.output.whole.splitlines()) - old))


def _choose(hypotheses: Hypotheses, rng: Random) -> Move:
    board = hypotheses.leader.board
    rivals = [rival.board for rival in hypotheses.rivals[:40] if rival.is_playing]
    moves = filter(board.has_room, pegs(board.game))
    return max(moves, key=lambda move: _worth(move, board, rivals) + rng.random())


def _worth(move: Move, board: Board, rivals: list[Board]) -> float:
    """Prefer the program's pegs: if we have misread a move, a full peg will show it."""
    we = len(board.moves) % 2
    blocking = len(board.moves) < _BLOCKING_PLIES
    worth = 100.0 * board.makes_line(move, 1 - we) * (1 if blocking else -1)
    worth += 50 * board.makes_line(move, we) * (-1 if blocking else 1)
    fuller = [rival.heights[move] for rival in rivals if rival.heights[move] > board.heights[move]]
    worth += 3 * max(fuller, default=0)
    return worth + (move in board.moves[1 - we :: 2]) * (1 + (move.x != move.y))
