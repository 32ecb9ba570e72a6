"""Makes the opening book from the engine's own analysis."""

from pathlib import Path

from velha_engine.search.book import Book, BookEntry
from velha_engine.search.controller import Controller
from velha_engine.training import Progress
from velha_protocol import Game, Info, Limit, Move, Position
from velha_protocol.files import read_text, replace_file
from velha_protocol.rules import after, successors
from velha_protocol.server import StopSignal

EQUAL_WITHIN = 10
"""Moves whose scores are this close count as equally good."""
MAX_CHOICES = 2


def make_book(path: Path, game: Game, plies: int, nodes: int, progress: Progress) -> None:
    """Cover the first plies for both colours: the book's moves, against every reply.

    The file is saved after each position, and the positions already in it are kept.
    """
    try:
        book = Book(read_text(path)) if path.exists() else Book()
    except ValueError as error:
        raise ValueError(f"cannot use {path}: {error}") from None
    controller = Controller(game)
    to_move, waiting = [Position(game)], [Position(game)]
    for ply in range(plies):
        chosen = []
        for position in progress(to_move, len(to_move), f"ply {ply + 1}"):
            entry = book.find(position)
            if entry is None:
                entry = _analyse(controller, position, nodes)
                book.add(position, entry)
                replace_file(path, [str(book)])
            chosen += [after(position, move) for move in entry.moves]
        replies = [reply for position in waiting for reply in successors(position)]
        to_move = [position for position in replies if not position.is_over]
        waiting = chosen


def _analyse(controller: Controller, position: Position, nodes: int) -> BookEntry:
    """The best move, and the next best if it is as good. Mirror images count as one."""
    moves: list[Move] = []
    best = 0
    rest = position.legal_moves()
    while rest and len(moves) < MAX_CHOICES:
        infos: list[Info] = []
        limit = Limit(nodes=nodes, searchmoves=tuple(rest))
        move = controller.search(position, limit, StopSignal(), infos.append)
        score = infos[-1].score
        if score is None or score.kind != "cp":
            break  # a proof is better left to the search
        if moves and score.value < best - EQUAL_WITHIN:
            break
        best = best if moves else score.value
        moves.append(move)
        images = controller.mirror_images(position, move)
        rest = [other for other in rest if other not in images]
    return BookEntry(best, moves)
