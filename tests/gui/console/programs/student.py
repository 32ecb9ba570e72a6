"""A console program that talks as the JSON in its first argument says, and logs what was played.

It wins and blocks in the directions that it knows. `{x}` and the like count from 1, `{x0}` from 0.
"""

import itertools
import json
import random
import re
import sys

STYLE = {
    "start": [["n: ", "n"], ["Cor (brancas/pretas): ", "cor"], ["Profundidade: ", "depth"]],
    "white": "brancas",
    "asks": ["Sua jogada (x,y): "],
    "reads": r"\((?P<x>\d),(?P<y>\d)\)",
    "says": ["Joguei ({x},{y})"],
    "origin": 1,
    "forgets": [],
    "log": None,
} | json.loads(sys.argv[1])
DIRECTIONS = [
    step
    for step in list(itertools.product((1, 0, -1), repeat=3))[:13]
    if list(step) not in STYLE["forgets"]
]


def wins(peg, who):
    (x, y), z = peg, len(pegs[peg])
    for dx, dy, dz in DIRECTIONS:
        line = [(pegs.get((x + i * dx, y + i * dy), []), z + i * dz) for i in range(-n, n)]
        if sum(0 <= z < len(beads) and beads[z] == who for beads, z in line) == n - 1:
            return True
    return False


def read_move():
    while True:
        if match := re.fullmatch(STYLE["reads"], " ".join(map(input, STYLE["asks"]))):
            number = {name: int(text) - STYLE["origin"] for name, text in match.groupdict().items()}
            peg = divmod(number["peg"], n)[::-1] if "peg" in number else (number["x"], number["y"])
            if peg in free:
                return peg
        print("Jogada invalida")


def tell(peg, last):
    (x, y), (a, b) = peg, last or peg
    fields = {"x": x + 1, "y": y + 1, "x0": x, "y0": y, "letter": "ABCDEFGH"[x]}
    fields |= {"peg": y * n + x + 1, "last": f"({a + 1},{b + 1})", "nodes": chance.randrange(99)}
    print(chance.choice(STYLE["says"]).format(**fields))


def draw():
    for z in reversed(range(n)):
        print(f"Nivel {z + 1}")
        for y in range(n):
            print(y + 1, *([*pegs[x, y], *"." * n][z] for x in range(n)))


told = {"n": "4", "cor": STYLE["white"]}
for prompt, names in STYLE["start"]:
    words = input(prompt).split()
    if len(words) != len(names.split()):
        sys.exit("Entrada invalida")
    told |= dict(zip(names.split(), words, strict=True))
if told.get("menu", "1") != "1":
    sys.exit()
n, chance = int(told["n"]), random.Random(1)
pegs = {peg: [] for peg in itertools.product(range(n), repeat=2)}
who, peg = "X" if told["cor"] == STYLE["white"] else "O", None
while free := [each for each in pegs if len(pegs[each]) < n]:
    last, worth = peg, lambda each: (wins(each, "O"), wins(each, "X"), chance.random())
    peg = read_move() if who == "X" else max(free, key=worth)
    has_won = wins(peg, who)
    pegs[peg].append(who)
    if STYLE["log"]:
        with open(STYLE["log"], "a") as log:  # noqa: PTH123
            print(f"({peg[0] + 1},{peg[1] + 1})", file=log)
    if who == "O":
        tell(peg, last) if STYLE["says"] else draw()
    if has_won:
        print("Fim de jogo")
        break
    who = "O" if who == "X" else "X"
