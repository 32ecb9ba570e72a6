def choose(board, player, depth):
    """The first peg that has room."""
    top = board[-1]
    return next((x, y) for y, row in enumerate(top) for x, bead in enumerate(row) if not bead)
