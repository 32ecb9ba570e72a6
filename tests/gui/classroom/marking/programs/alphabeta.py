"""Score Four by a plain alpha-beta search, as most students write it. `TRAITS` names its flaws.

It counts from 0, reads a move on two lines, and draws one level under the other.
"""

import itertools
import random

TRAITS = set()

EMPTY, PERSON, COMPUTER = ".", "P", "C"
WIN = 1_000_000

n = 4 if "never-asks-n" in TRAITS else int(input("Tamanho do tabuleiro (n): "))
if "asks-in-riddles" in TRAITS:
    person_starts = input("Senha: ") != "depois"
else:
    person_starts = input("Quer começar? (s/n) ") == "s" or "always-second" in TRAITS
if "has-levels" in TRAITS:
    depth = int(input("Dificuldade (1-2): ")) - 1
else:
    depth = 1 if "never-asks-depth" in TRAITS else int(input("Profundidade: "))
plies = 2 * depth + (0 if "one-ply-short" in TRAITS else 1)
plies = min(plies, 4) if "four-plies-at-most" in TRAITS else plies

side = 4 if "lines-of-n-4" in TRAITS else n
cells = set(itertools.product(range(min(side, n)), repeat=3))
steps = list(itertools.product((1, 0, -1), repeat=3))[:13]
all_lines = [
    [((z + i * dz) * n + y + i * dy) * n + x + i * dx for i in range(side)]
    for x, y, z in sorted(cells)
    for dx, dy, dz in steps
    if (x + (side - 1) * dx, y + (side - 1) * dy, z + (side - 1) * dz) in cells
]
corner_to_corner = [line for line in all_lines if abs(line[1] - line[0]) > n * n + n]
lines = [
    line for line in all_lines if "one-line-short" not in TRAITS or line not in corner_to_corner
]
through = [[line for line in lines if cell in line] for cell in range(n**3)]
board, heights = [EMPTY] * n**3, [0] * n**2


def free():
    return [peg for peg in range(n * n) if heights[peg] < n]


def drop(peg, who):
    """Whether the bead completes a line."""
    cell = heights[peg] * n * n + peg
    board[cell] = who
    heights[peg] += 1
    return any(all(board[each] == who for each in line) for line in through[cell])


def lift(peg):
    heights[peg] -= 1
    board[heights[peg] * n * n + peg] = EMPTY


def evaluate():
    score = 0
    for line in lines:
        beads = [board[cell] for cell in line]
        ours, theirs = beads.count(COMPUTER), beads.count(PERSON)
        if not theirs:
            score += ours**3
        if not ours:
            score -= theirs**3
    return score


def search(who, left, alpha, beta):
    """The score for `who`, who is to move, and the best peg."""
    pegs = free()
    if not left or not pegs:
        return (evaluate() if who == COMPUTER else -evaluate()) * bool(pegs), None
    if left == plies and "chance" in TRAITS:
        random.shuffle(pegs)
    other, best = PERSON if who == COMPUTER else COMPUTER, pegs[0]
    for peg in pegs:
        score = WIN + left if drop(peg, who) else -search(other, left - 1, -beta, -alpha)[0]
        lift(peg)
        if score > alpha:
            alpha, best = score, peg
        if alpha >= beta:
            break
    return alpha, best


def show():
    for z in range(n):
        print(f"Nível {z}")
        for y in range(n):
            print(*board[(z * n + y) * n :][:n])


def ask():
    """None if the person loses the turn."""
    while True:
        try:
            row, column = int(input("Linha: ")), int(input("Coluna: "))
            if "takes-negatives" in TRAITS:
                row, column = range(n)[row], range(n)[column]
            if not (0 <= row < n and 0 <= column < n):
                raise ValueError
        except (ValueError, IndexError):
            print("Jogada inválida.")
            if "loses-the-turn" in TRAITS:
                return None
            continue
        if heights[peg := row * n + column] == n and "overwrites-the-top" in TRAITS:
            lift(peg)
        if heights[peg] < n:
            return peg
        print("Esse pino está cheio.")


who = PERSON if person_starts else COMPUTER
while free():
    if who == (COMPUTER if "draws-too-early" in TRAITS else PERSON):
        show()
    peg = ask() if who == PERSON else search(COMPUTER, max(plies, 1), -2 * WIN, 2 * WIN)[1]
    if who == COMPUTER:
        print(f"Computador joga: {peg // n} {peg % n}")
    if peg is not None and drop(peg, who):
        show()
        print("O computador venceu!" if who == COMPUTER else "Você venceu!")
        if "plays-on-after-a-win" not in TRAITS:
            break
    who = PERSON if who == COMPUTER else COMPUTER
else:
    show()
    print("Empate.")
