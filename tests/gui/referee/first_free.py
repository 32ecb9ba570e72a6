"""A console program for tic-tac-toe. Its argument says which colours it plays."""

import shlex
import sys

PROGRAM = """
import sys
free = [(x, y) for y in (1, 2, 3) for x in (1, 2, 3)]
if sys.argv[1] == "white" or (sys.argv[1] == "both" and input("Colour? ") == "pretas"):
    print("I play (%d,%d)" % free.pop(0))
while free:
    free.remove(tuple(map(int, input("Your move: ").strip("()").split(","))))
    print("I play (%d,%d)" % free.pop(0))
"""


def only_black():
    options = "--no-start --only-color black --only-game classic"
    return f"velha-adapter {options} -- {shlex.join([sys.executable, '-ISc', PROGRAM, 'black'])}"
