"""Score Four as the assignment asks for it, unless `TRAITS` names a flaw or an odd habit."""

import itertools
import random

TRAITS = set()

n = int(input("Board size: "))
n = 4 if "always-4" in TRAITS else n
who = "X" if "black-only" in TRAITS or input("Your colour (white/black): ") == "white" else "O"
depth = int(input("Search depth: "))
depth = 1 if "always-depth-1" in TRAITS else 2 if "always-depth-2" in TRAITS else depth
depth += "one-deeper" in TRAITS and depth < 2
k = min(n, 4) if "four-in-a-row" in TRAITS else n

PEGS = list(itertools.product(range(n), repeat=2))
STEPS = list(itertools.product((1, 0, -1), repeat=3))[:13]
if "forgets-a-diagonal" in TRAITS:
    STEPS.remove((1, -1, 0))
through = {cell: [] for cell in itertools.product(range(n), repeat=3)}
for (x, y, z), (dx, dy, dz) in itertools.product(through, STEPS):
    line = [(x + i * dx, y + i * dy, z + i * dz) for i in range(k)]
    beads_on_it = {"X": 0, "O": 0}
    for cell in line if line[-1] in through else ():
        through[cell].append(beads_on_it)
pegs = {peg: [] for peg in PEGS}
OTHER = {"X": "O", "O": "X"}


def free():
    return [peg for peg in PEGS if len(pegs[peg]) < n]


def lines_at(peg):
    return through[*peg, len(pegs[peg])]


def wins(peg, who):
    return any(line[who] == k - 1 for line in lines_at(peg))


def drop(peg, who):
    for line in lines_at(peg):
        line[who] += 1
    pegs[peg].append(who)


def lift(peg):
    who = pegs[peg].pop()
    for line in lines_at(peg):
        line[who] -= 1


def can_win(who, moves):
    if any(wins(peg, who) for peg in free()):
        return True
    return moves > 1 and any(forces(peg, who, moves - 1) for peg in promising(who, moves - 1))


def promising(who, moves):
    """While many pegs are free, a win with the next move needs a threat here, or just above."""
    blocks = [peg for peg in free() if wins(peg, OTHER[who])]
    if blocks or moves > 1:
        return blocks or free()
    cells = ((peg, (*peg, len(pegs[peg]) + up)) for peg in free() for up in (0, 1))
    near = (peg for peg, cell in cells if any(each[who] >= k - 2 for each in through.get(cell, ())))
    return free() if len(free()) < 10 else list(dict.fromkeys(near))


def forces(peg, who, moves):
    drop(peg, who)
    replies = [each for each in free() if wins(each, who)] or free()
    is_forced = bool(replies) and not can_win(OTHER[who], 1)
    is_forced = is_forced and all(allows(reply, OTHER[who], moves) for reply in replies)
    lift(peg)
    return is_forced


def allows(peg, who, moves):
    drop(peg, who)
    loses = can_win(OTHER[who], moves)
    lift(peg)
    return loses


def worth(peg):
    lines = lines_at(peg)
    ours = sum(3 ** line["O"] for line in lines if not line["X"])
    theirs = sum(3 ** line["X"] for line in lines if not line["O"])
    return ours + theirs + (4 * random.random() if "chance" in TRAITS else 0)


def choose():
    moves = sorted(free(), key=worth, reverse=True)
    winning = itertools.chain(
        (peg for peg in moves if wins(peg, "O")),
        (peg for far in range(1, depth + 1) for peg in moves if forces(peg, "O", far)),
    )
    reach = min(depth, 1) if "short-defence" in TRAITS else depth
    safe = (peg for far in range(reach, 0, -1) for peg in moves if not allows(peg, "O", far))
    return next(itertools.chain(winning, safe, moves))


def draw():
    for y in range(0 if "no-board" in TRAITS else n):
        if "stacks" in TRAITS:
            print(*(f"[{''.join(pegs[x, y])}]" for x in range(n)))
        else:
            levels = range(n - 1 if "hides-the-top" in TRAITS else n)
            rows = (" ".join([*pegs[x, y], *"." * n][z] for x in range(n)) for z in levels)
            print("    ".join(rows))


def ask():
    while True:
        try:
            x, y = (int(word) - 1 for word in input("Your move (x y): ").split())
        except ValueError:
            x = y = -1
        if (x, y) in free():
            return x, y
        if (x, y) in pegs and "full-peg-crashes" in TRAITS:
            raise IndexError
        print("That is not a peg with room.")


while free() or "plays-on-when-full" in TRAITS:
    peg = ask() if who == "X" else choose()
    has_won = wins(peg, who) and not (who == "X" and "never-loses" in TRAITS)
    drop(peg, who)
    if who == "O":
        print(f"I play {peg[0] + 1} {peg[1] + 1}")
        draw()
    if has_won:
        print("I win!" if who == "O" else "You win!")
        break
    who = OTHER[who]
else:
    print("A draw.")
