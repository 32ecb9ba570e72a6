"""A console program that talks as the JSON in its first argument says, and logs what was played.

It wins and blocks, and otherwise plays at random. In `says`, `{x}` and the like count from 1.
"""

import itertools
import json
import random
import re
import sys
import termios
import time
import tty

STYLE = {
    "board": None,  # width, length, height and k; or else a cube of the n that it is told
    "start": [["n: ", "n"], ["Cor (brancas/pretas): ", "cor"], ["Profundidade: ", "depth"]],
    "needs": {},  # answers without which it ends
    "told": {},  # what it takes for granted
    "arguments": [],
    "usage": "",
    "white": "brancas",
    "lot": False,
    "weak": "",  # the opponent that plays at random
    "asks": ["Sua jogada (x,y): "],
    "reads": r"\((?P<x>\d),(?P<y>\d)\)",
    "names": None,  # of the pegs, in reading order
    "origin": 1,
    "says": ["Joguei ({x},{y})"],
    "marks": None,  # for an empty cell, our bead and its own; None if it draws nothing
    "row": "{y} {cells}",
    "wall": " ",
    "rule": None,
    "before": "",  # printed before each drawing
    "habits": [],
    "forgets": [],  # directions of lines
    "pause": None,
    "log": None,
} | json.loads(sys.argv[1])
HABITS = STYLE["habits"]
DIRECTIONS = [
    step
    for step in list(itertools.product((1, 0, -1), repeat=3))[:13]
    if list(step) not in STYLE["forgets"]
]


def wins(peg, who):
    (x, y), z = peg, len(pegs[peg])
    for dx, dy, dz in DIRECTIONS:
        line = ((pegs.get((x + i * dx, y + i * dy), []), z + i * dz, i) for i in range(-k, k))
        own = (not i or (0 <= z < len(beads) and beads[z] == who) for beads, z, i in line)
        if "1" * k in "".join(str(int(each)) for each in own):
            return True
    return False


def ask(prompt):
    if "keys" not in HABITS:
        return input(prompt)
    print(prompt, end="", flush=True)
    modes = termios.tcgetattr(0)
    tty.setcbreak(0, termios.TCSANOW)
    key = sys.stdin.read(1)
    termios.tcsetattr(0, termios.TCSANOW, modes)
    return key


def read_move():
    while True:
        line = " ".join(map(ask, STYLE["asks"]))
        if STYLE["names"] and line in STYLE["names"]:
            line = str(STYLE["names"].index(line) + 1)
        elif STYLE["names"]:
            line = ""
        if match := re.fullmatch(STYLE["reads"], line):
            number = {name: int(text) - STYLE["origin"] for name, text in match.groupdict().items()}
            y, x = (
                divmod(number["peg"], width)
                if "peg" in number
                else (number.get("y", 0), number["x"])
            )
            if (x, y) in free:
                return x, y
        print("???")


def tell(peg, last):
    (x, y), (a, b) = peg, last or peg
    fields = {"x": x + 1, "y": y + 1, "letter": "ABCDEFGH"[x], "peg": y * width + x + 1}
    fields |= {"last": f"({a + 1},{b + 1})", "nodes": chance.randrange(99)}
    print(chance.choice(STYLE["says"]).format(**fields))


def row(y, z):
    def mark(x):
        beads, peg = pegs[x, y], y * width + x
        look = STYLE["marks"][beads[z] if z < len(beads) else 0]
        look = "_" if "floor" in HABITS and not z and not beads else look
        return look.format(peg=STYLE["names"][peg] if STYLE["names"] else peg + 1)

    return STYLE["row"].format(y=y + 1, cells=STYLE["wall"].join(map(mark, range(width))))


def draw():
    if not STYLE["marks"]:
        return
    print(STYLE["before"], end="")
    if "jumps" in HABITS:
        for (x, y), beads in pegs.items():
            print(f"\x1b[{2 + y};{3 + 4 * x}H\x1b\x1b[1m{STYLE['marks'][sum(beads)]}", end="")
        print("\x1b[8;1H", end="")
        return
    if "stacks" in HABITS:
        for y in range(length):
            stacks = ("".join(STYLE["marks"][who] for who in pegs[x, y]) for x in range(width))
            print(y + 1, *(f"[{beads}]" for beads in stacks))
        return
    levels = list(reversed(range(height)))
    if "side-by-side" in HABITS:
        print(*("   ".join(row(y, z) for z in levels[::-1]) for y in range(length)), sep="\n")
        return
    for z in levels:
        if height > 1 < length:
            print(f"Nivel {z + 1}")
        for y in range(length):
            print(row(y, z), *[STYLE["rule"]] * bool(STYLE["rule"]), sep="\n")


def animate(peg, who):
    beads = pegs[peg]
    for gap in reversed(range(height - len(beads))):
        pegs[peg] = [*beads, *[0] * gap, who]
        draw()
        time.sleep(0.08)
    pegs[peg] = beads


told = {"n": "4", "cor": STYLE["white"]} | STYLE["told"]
if len(sys.argv) - 2 != len(STYLE["arguments"]):
    sys.exit(STYLE["usage"] or f"usage: velha.py {' '.join(STYLE['arguments'])}")
told |= dict(zip(STYLE["arguments"], sys.argv[2:], strict=False))
while "shell" in HABITS:
    match input("> ").split():
        case ["start", "user", "easy" | "hard"]:
            break
        case ["start", "easy" | "hard", "user"]:
            told["cor"] = "second"
            break
for prompt, names in STYLE["start"]:
    words = input(prompt).split()
    while "scanf" in HABITS and not "".join(words).isdigit():
        print("Virhe.", "Uudestaan.", sep="\n")
    if len(words) != len(names.split()):
        sys.exit("Entrada invalida")
    told |= dict(zip(names.split(), words, strict=True))
if any(told[name] != answer for name, answer in STYLE["needs"].items()):
    sys.exit()
width, length, height, k = STYLE["board"] or [int(told["n"])] * 4
k -= told.get("short") == "k"
chance = random.Random(1)
pegs = {peg: [] for peg in itertools.product(range(width), range(length))}
who, peg = 1 if told["cor"] == STYLE["white"] else 2, None
if STYLE["lot"]:
    who = random.choice([1, 2])
while free := [each for each in pegs if len(pegs[each]) < height]:
    last, worth = peg, lambda each: (wins(each, 2), wins(each, 1), chance.random())
    if told.get("opponent") == STYLE["weak"]:
        worth = lambda each: chance.random()  # noqa: E731
    is_person = who == 1 or told.get("mode") == "1"
    if is_person:
        draw()
    is_deep = "slows-down" in HABITS and len(free) < 7
    while not is_person and (told.get("level") == "4" or is_deep):
        pass  # it thinks for ever
    if "passes" in HABITS and not is_person and sum(map(len, pegs.values())) > 5:
        who = 1
        continue
    time.sleep(0.3 * ("sleeps" in HABITS))
    if "is-called" in HABITS and not is_person:
        draw()
        is_person = bool(line := input(STYLE["asks"][0]))
        if is_person:
            pegs[int(line) - 1, 0].append(who)
            who = 1
            continue
    peg = read_move() if is_person else max(free, key=worth)
    has_won = wins(peg, who)
    if "animates" in HABITS:
        animate(peg, who)
    pegs[peg].append(who)
    if "cheats" in HABITS and who == 2 and sum(map(len, pegs.values())) in (5, 6):
        pegs[last][-1 - (last == peg)] = 2
    if STYLE["log"]:
        with open(STYLE["log"], "a") as log:  # noqa: PTH123
            print(f"({peg[0] + 1},{peg[1] + 1})", file=log)
    if not is_person and STYLE["says"]:
        tell(peg, last)
    if has_won:
        break
    if STYLE["pause"] and who == 2:
        input(STYLE["pause"])
    who = 3 - who
if "hides-the-end" not in HABITS:
    draw()
print("Fim de jogo")
if "begins-again" in HABITS:
    pegs = {peg: [] for peg in pegs}
    draw()
    ask(STYLE["asks"][0])
