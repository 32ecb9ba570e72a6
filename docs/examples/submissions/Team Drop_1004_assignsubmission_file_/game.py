"""A console program as a student might hand it in, which gives a reason for its move."""

import itertools
import random

input("Press ENTER to start")
n = int(input("n: "))
who = "you" if input("Do you want to go first? (y/n) ") == "y" else "me"
pegs = {peg: [] for peg in itertools.product(range(1, n + 1), repeat=2)}
chance = random.Random(4)


def wins(peg, who):
    (x, y), z = peg, len(pegs[peg])
    for dx, dy, dz in list(itertools.product((-1, 0, 1), repeat=3))[:13]:
        line = [(pegs.get((x + i * dx, y + i * dy), []), z + i * dz) for i in range(-n, n)]
        if sum(0 <= z < len(beads) and beads[z] == who for beads, z in line) == n - 1:
            return True
    return False


peg = None
for _ in range(n**3):
    free = [each for each in pegs if len(pegs[each]) < n]
    if who == "me":
        reason = f" in answer to {peg}" if peg else ""
        peg = max(free, key=lambda each: (wins(each, "me"), wins(each, "you"), chance.random()))
        print(f"My move is {peg}{reason}")
    else:
        while (peg := tuple(map(int, input("Your move x,y: ").split(",")))) not in free:
            print("Invalid move")
    if wins(peg, who):
        print("Game over, and the winner is", who)
        break
    pegs[peg].append(who)
    who = "me" if who == "you" else "you"
