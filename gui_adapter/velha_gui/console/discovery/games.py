"""A trial game. We choose the moves that show a drawing's shape, or refute a wrong hypothesis."""

from collections.abc import Iterator
from itertools import count, islice
from random import Random

from velha_gui.console.discovery.reading.board import Board
from velha_gui.console.discovery.reading.hypotheses import Hypotheses
from velha_gui.console.discovery.reading.hypothesis import Turn
from velha_gui.console.discovery.run import Run
from velha_gui.console.output import Output
from velha_protocol import Move
from velha_protocol.rules import pegs

_PROBES = 7
_KEPT = 3000
_BLOCKING_PLIES = 24
"""After this many plies we stop blocking, to shorten the game and to see how the program wins."""


def play(
    run: Run,
    setup: object,
    hypotheses: Hypotheses,
    moves: int | None = None,
    blocks: bool = False,
    rng: Random | None = None,
) -> Iterator[Turn]:
    """After the answers at the start, play on while any hypothesis follows. Yields each turn."""
    game, rng = hypotheses.game, rng or Random(len(hypotheses.turns))
    is_known = bool(hypotheses.alive) and len(hypotheses.leader.moves) > 3
    probes = [] if is_known or hypotheses.has_picture else _probes(hypotheses, rng)
    questions, typed = {run.output.question}, list[Move]()
    for number in islice(count(), None if moves is None else moves + 1):
        output = _abridged(run.output)
        asks_again = not run.is_over and output.question in questions
        turn = Turn(
            setup,
            typed[-1] if typed else None,
            output,
            asks_again,
            run.is_over,
            bool(run.breakdown),
        )
        hypotheses.follow(turn)
        yield turn
        if number < 2:
            questions.add(output.question)
        board = (
            hypotheses.leader.board if hypotheses.alive and hypotheses.leader.is_playing else None
        )
        probes = [] if hypotheses.has_picture else probes
        if board and not hypotheses.leader.is_hollow:
            probes = list(filter(board.has_room, probes))
        if (
            run.is_over
            or number == moves
            or not (probes or (board and _goes_on(board, hypotheses)))
        ):
            return
        is_probe = probes and not (board and board.is_threatened)
        typed.append(probes.pop(0) if is_probe else _choose(hypotheses, rng, blocks))
        played = [*(board.moves if board else typed[:-1]), typed[-1]]
        run.answer(*hypotheses.dialect.lines_for(game, played))


def _abridged(output: Output) -> Output:
    """Hundreds of hypotheses read each turn, so we keep only the ends of a long one."""
    standard, errors = (
        f"{text[:_KEPT].rpartition(chr(10))[0]}\n{text[-_KEPT:].partition(chr(10))[2]}"
        if len(text) > 2 * _KEPT
        else text
        for text in output[:2]
    )
    return Output(standard, errors, output.rows)


def _goes_on(board: Board, hypotheses: Hypotheses) -> bool:
    """Where only words show a line and the program plays on, so do we: one of us is wrong."""
    if len(board.moves) == board.game.cells:
        return False
    if not board.is_over:
        return (
            hypotheses.has_picture
            or len(hypotheses.leader.moves) < 8
            or not hypotheses.leader.is_hollow
        )
    return not hypotheses.has_picture and hypotheses.turns[-1].asks_again


def _probes(hypotheses: Hypotheses, rng: Random) -> list[Move]:
    """Moves that lie on no one line, and on edges, which programs seldom take.

    The first is off the board if we count from the wrong number.
    """
    game = hypotheses.game
    width, length, x, y = game.width, game.length, min(2, game.width), min(2, game.length)
    moves = [Move(width, y), Move(1, y), Move(x, length), Move(x, 1)][: 4 if length > 1 else 2]
    if "{x" not in "".join(hypotheses.dialect.move):
        moves[0] = Move(width, length)
    if game.height > 1:
        moves[3:] = moves[:2]
    if ":0" in "".join(hypotheses.dialect.move):
        moves = [Move(width + 1 - x, length + 1 - y) for x, y in moves]
    others = [peg for peg in pegs(game) if peg not in moves]
    moves += rng.sample(others, len(others))
    del moves[_PROBES:]
    if hypotheses.turns:  # begin with those that the earlier games did not reach
        typed = [turn.typed for turn in hypotheses.turns]
        moves.sort(key=lambda move: typed.count(move) + rng.random())
    return moves


def _choose(hypotheses: Hypotheses, rng: Random, blocks: bool) -> Move:
    leader = hypotheses.leader
    board, we = leader.board, len(leader.board.moves) % 2
    rivals = [each.board for each in hypotheses.rivals_of(leader)[:40] if each.is_playing]
    blocks = (blocks or not hypotheses.has_picture) and len(board.moves) < _BLOCKING_PLIES

    def worth(move: Move) -> float:
        """Without a picture, prefer its pegs: if we have misread a move, a full peg shows it."""
        value = 100.0 * board.makes_line(move, 1 - we) * (1 if blocks else -1)
        value -= 50 * board.makes_line(move, we)
        if hypotheses.is_cramped:  # a full peg shows whether its board is higher than ours
            value += board.moves.count(move)
        if hypotheses.has_picture:
            return value + 2 * (move not in leader.touched) + rng.random()
        heights = [rival.moves.count(move) for rival in rivals]
        value += 3 * max((each for each in heights if each > board.moves.count(move)), default=0)
        value += (move in board.moves[1 - we :: 2]) * (1 + (move.x != move.y))
        return value + 1.5 * (move not in leader.touched) + rng.random()

    return max(filter(board.has_room, pegs(board.game)), key=worth)
