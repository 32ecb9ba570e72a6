"""The solver's shortcuts on a wide board: the methods of `bitboard_shortcuts.py`, with one rule."""

import cython

if not cython.compiled:
    from velha_engine.kernel.board.wide_board import Board
    from velha_engine.kernel.native.constants import WIN
    from velha_engine.kernel.native.primitives import Int, Ints, Words
    from velha_engine.kernel.native.unshared import Unshared


@cython.final
@cython.cclass
class Shortcuts(Unshared):
    board: Board

    def __init__(self, board: Board) -> None:
        self.board = board

    @cython.cfunc
    @cython.nogil
    def write_key(self, key: Words, start: Int) -> Int:
        return self.board.write_key(key, start)

    @cython.cfunc
    @cython.nogil
    def distinct_moves(self, moves: Ints, start: Int) -> Int:
        return self.board.safe_moves(moves, start)

    @cython.cfunc
    @cython.nogil
    def ceiling(self) -> Int:
        """Without an open line the mover can at best draw."""
        return WIN if self.board.has_open_line() else 0

    @cython.cfunc
    @cython.nogil
    def difficulty(self) -> Int:
        return 0

    @cython.cfunc
    @cython.nogil
    def shrink(self, target: Int) -> cython.bint:
        """A wide board is never shrunk, so the next three have nothing to do."""
        return False

    @cython.cfunc
    @cython.nogil
    def is_shrunk(self) -> cython.bint:
        return False

    @cython.cfunc
    @cython.nogil
    def keeps_promise(self) -> cython.bint:
        return False

    @cython.cfunc
    @cython.nogil
    def restore(self) -> Int:
        return 0
