"""A program of the assignment's kind, with the habits that its arguments name.

It plays on top of its opponent when it can, which is the hardest move to tell from a repetition.
Whatever it reads is also appended to the file that the variable HEARD names.
"""

import os
import re
import select
import sys
import time

HABITS = set(sys.argv[1:])
ORIGIN = 0 if "from-zero" in HABITS else 1
WHITE, BLACK = ("W", "B") if "letters" in HABITS else ("brancas", "pretas")


def ask(prompt):
    (sys.stderr if "asks-on-stderr" in HABITS else sys.stdout).write(prompt)
    sys.stderr.flush()
    if "selects" in HABITS:
        sys.stdout.flush()
        select.select([0], [], [])
    line = input()
    with open(os.environ.get("HEARD", os.devnull), "a") as heard:  # noqa: PTH123
        print(line, file=heard)
    return line


def misbehave():
    if "crashes" in HABITS:
        print("Tabuleiro corrompido")
        sys.exit(3)
    if "hangs" in HABITS:
        print("hanging", file=sys.stderr, flush=True)
        time.sleep(120)
    if "pauses" in HABITS:
        ask("Pressione Enter")
    if "floods" in HABITS:
        print(("pensando " * 10 + "\n") * 5000)


def play(peg):
    misbehave()
    x, y = (9, 9) if "off-board" in HABITS else peg
    if "explains" in HABITS:
        print(f"Jogo ({x},{y}) ou (3,4)? Decidido: ({x},{y}), e não (4,3)")
        return
    print(f"linha {y}, coluna {x}" if "in-words" in HABITS else f"\x1b[1mJogada: ({x}, {y})\x1b[0m")
    beads[peg] += 1
    print(" ".join(f"({count})" for count in beads.values()))


print("Bem-vindo! A jogada (3,3) fica perto do centro.")
n = int(ask("n: "))
while (colour := ask("Cor: ")) not in (WHITE, BLACK):
    print("Cor desconhecida")
ask("Profundidade: ")
beads = {(x + ORIGIN, y + ORIGIN): 0 for y in range(n) for x in range(n)}
if colour == BLACK:
    play((ORIGIN + 1, ORIGIN))
while True:
    x, y = map(int, re.findall(r"\d+", ask("Sua jogada (x,y), por exemplo (3,2): ")))
    beads[x, y] += 1
    if "repeats" in HABITS:
        print(f"Jogada: ({x},{y})")
    if "dawdles" in HABITS:
        time.sleep(0.7)
    play((x, y) if beads[x, y] < n else next(peg for peg in beads if beads[peg] < n))
    if "exits" in HABITS:
        break
