"""Tic-tac-toe as the assignment asks for it, unless `TRAITS` names a flaw or an odd habit."""

import random
import sys

TRAITS = set()

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]
if "forgets-a-diagonal" in TRAITS:
    LINES.pop()
board = [" "] * 9


def free():
    return [cell for cell in range(9) if board[cell] == " "]


def has_line(mark, lines=LINES):
    return any(all(board[cell] == mark for cell in line) for line in lines)


def completing(mark, lines=LINES):
    cells = []
    for cell in free():
        board[cell] = mark
        cells += [cell] * has_line(mark, lines)
        board[cell] = " "
    return cells


def minimax(mark, values={}):  # noqa: B006
    if (key := (mark, *board)) not in values:
        other = "XO"[mark == "X"]
        values[key] = (-1, None) if has_line(other) else (-2 if free() else 0, None)
        for cell in () if has_line(other) else free():
            board[cell] = mark
            values[key] = max(values[key], (-minimax(other)[0], cell), key=lambda each: each[0])
            board[cell] = " "
    return values[key]


def choose():
    if "minimax" in TRAITS:
        return minimax("O")[1]
    if "random" in TRAITS:
        return random.choice(free())
    if "arbitrary" in TRAITS:
        return random.Random("".join(board)).choice(free())
    wins = [] if "never-wins" in TRAITS else completing("O")
    wins = completing("O", LINES[:-1]) if "misses-a-diagonal-win" in TRAITS else wins
    blocks = completing("X", LINES[:5] + LINES[6:] if "misses-a-column" in TRAITS else LINES)
    blocks = [] if "never-blocks" in TRAITS else blocks
    if "crashes-to-block" in TRAITS and blocks and not wins:
        raise IndexError
    corners = random.sample([0, 2, 6, 8], 4) if "chance" in TRAITS else [0, 2, 6, 8]
    corners = corners[:3] if "three-corners" in TRAITS else corners
    order = [*corners, 4] if "corners-first" in TRAITS else [4, *corners]
    urgent = blocks + wins if "blocks-first" in TRAITS else wins + blocks
    return [*urgent, *(cell for cell in order if board[cell] == " "), *free()][0]


def draw():
    if "no-board" not in TRAITS:
        rows = (" | ".join(board[first : first + 3]) for first in (0, 3, 6))
        print("\n---+---+---\n".join(f" {row}" for row in rows))


def number(prompt, highest):
    """None if it is refused."""
    text = input(prompt)
    if f"quits-at-{text}" in TRAITS:
        sys.exit()
    if "crashes-on-a-word" not in TRAITS and not text.lstrip("-").isdigit():
        return None
    if "no-range" in TRAITS or ("takes-0" in TRAITS and text == "0"):
        return int(text) - 1
    return int(text) - 1 if 1 <= int(text) <= highest else None


def insist(prompt):
    while (value := number(prompt, 3)) is None:
        print("From 1 to 3, please.")
    return value


def read_cell():
    if "asks-each-again" in TRAITS:
        return 3 * insist("Row: ") + insist("Column: ")
    if "row-and-column" in TRAITS:
        row, column = number("Row: ", 3), number("Column: ", 3)
        return None if None in (row, column) else 3 * row + column
    return number("Your move (1-9)" + ", or 10" * ("quits-at-10" in TRAITS) + ": ", 9)


def ask():
    for tries in range(1000):
        cell = read_cell()
        if cell is not None:
            checks = "overwrites" not in TRAITS and not (tries and "checks-once" in TRAITS)
            if board[cell] == " " or not checks:
                return cell
            if "taken-costs-the-turn" in TRAITS:
                return None
        print("That is not a free cell.")
        if "pauses" in TRAITS:
            input("Press Enter")
    return None


def announce(mark):
    if "silent" in TRAITS:
        return
    if "only-game-over" in TRAITS:
        print(f"Game over after {9 - len(free())} moves.")
    elif "always-wins" in TRAITS and mark:
        print("I win!")
    elif "swaps-the-sides" in TRAITS and mark:
        print("I win!" if mark == "X" else "You win!")
    elif "numbered-players" in TRAITS:
        print(f"Result: {' XO'.index(mark or ' ')}")
    elif "swaps-the-marks" in TRAITS and mark:
        print("XO"[mark == "X"], "wins.")
    else:
        wins = random.choice(["I win!", "Got you."] if "chance" in TRAITS else ["I win!"])
        print({"O": wins, "X": "You win!", "": "A draw."}[mark])


def play(mark):
    draw()
    while True:
        cell = ask() if mark == "X" else choose()
        if cell is not None:
            board[cell] = mark
        if mark == "O" and "only-draws" not in TRAITS:
            print("I play", *([cell // 3 + 1, cell % 3 + 1] if IN_TWO_LINES else [cell + 1]))
        if mark == ("X" if "board-comes-early" in TRAITS else "O"):
            draw()
        is_noticed = mark == "O" or "never-loses" not in TRAITS
        if not free() and "draw-hides-a-win" in TRAITS:
            return announce("")
        is_noticed &= "empty-row-hides-a-win" not in TRAITS or board[:3] != [" "] * 3
        if has_line(mark) and is_noticed:
            return announce(mark)
        if len(free()) == 1 and "stops-early" in TRAITS:
            return announce("")
        if not free() and mark == "X" and "moves-when-full" in TRAITS:
            print("I play 1")
            board[0] = "O"
            draw()
            return announce("O" if has_line("O") else "")
        while not free() and "spins-when-full" in TRAITS:
            pass
        if not free() and "plays-on-when-full" not in TRAITS:
            return announce("")
        mark = "XO"[mark == "X"]


IN_TWO_LINES = TRAITS & {"row-and-column", "asks-each-again"}
print("Welcome to tic-tac-toe." + " Type 0 to quit." * ("quits-at-0" in TRAITS))
while True:
    play("X" if "second-only" in TRAITS or input("Do you go first? (y/n) ") == "y" else "O")
    if "exits-with-1" in TRAITS:
        sys.exit("Bye.")
    is_wanted = "offers-another" in TRAITS and input("Another game? (y/n) ") == "y"
    if not is_wanted and "never-leaves" not in TRAITS:
        break
    board[:] = " " * 9
