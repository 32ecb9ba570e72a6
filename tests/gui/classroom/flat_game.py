"""A student's tic-tac-toe or Connect Four, which only draws its board. Tests set `STYLE`."""

import time

STYLE = {"game": "classic", "first": "ask", "pause": 0}
WIDTH, HEIGHT, LINE = (3, 3, 3) if STYLE["game"] == "classic" else (7, 6, 4)
board = {}


def free():
    """By the number that is typed, each cell that can be played."""
    empty = [(x, y) for y in range(HEIGHT) for x in range(WIDTH) if (x, y) not in board]
    return {1 + x + (y * 3 if LINE == 3 else 0): (x, y) for x, y in empty}


def completes(cell, mark):
    marks = board | {cell: mark}
    return any(
        all(
            marks.get((cell[0] + i * dx, cell[1] + i * dy)) == mark
            for i in range(-back, LINE - back)
        )
        for dx, dy in [(1, 0), (0, 1), (1, 1), (1, -1)]
        for back in range(LINE)
    )


def own_move():
    time.sleep(STYLE["pause"])
    urgent = [cell for mark in "OX" for cell in free().values() if completes(cell, mark)]
    return [*urgent, *free().values()][0]


def typed_move():
    while not (text := input("Your move: ")).isdigit() or int(text) not in free():
        print("Try again.")
    return free()[int(text)]


starts = input("Do you want to start? (y/n) ") == "n" if STYLE["first"] == "ask" else STYLE["first"]
mark = "O" if starts else "X"
while free():
    cell = own_move() if mark == "O" else typed_move()
    has_won, board[cell] = completes(cell, mark), mark
    for y in range(HEIGHT):
        print(" | ".join(board.get((x, y), ".") for x in range(WIDTH)))
    print()
    if has_won:
        print(mark, "wins")
        break
    mark = "X" if mark == "O" else "O"
