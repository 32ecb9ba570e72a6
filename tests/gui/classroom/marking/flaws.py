"""Programs with one planted flaw or one odd habit each, and the requirements that they miss."""

from pathlib import Path

PROGRAMS = Path(__file__).with_name("programs")

CLASSIC = {
    "right": {},
    "chance offers-another quits-at-10": {},
    "row-and-column exits-with-1": {},
    "asks-each-again numbered-players": {},
    "pauses quits-at-0 second-only": {},
    "no-board": {"board": "fail"},
    "board-comes-early": {"board": "fail"},
    "crashes-on-a-word": {"not-a-number": "fail"},
    "overwrites": {"taken": "fail"},
    "checks-once": {"taken": "fail"},
    "taken-costs-the-turn": {"taken": "fail"},
    "no-range": {"out-of-range": "fail"},
    "takes-0": {"out-of-range": "fail"},
    "plays-on-when-full": {"ending": "fail"},
    "spins-when-full": {"ending": "fail"},
    "corners-first": {"preference": "fail"},
    "three-corners": {"preference": "fail"},
    "silent": {"winner": "fail"},
    "only-game-over": {"winner": "fail"},
    "always-wins": {"winner": "fail"},
    "never-loses": {"winner": "fail"},
    "draw-hides-a-win corners-first": {"winner": "fail", "preference": "fail"},
    "forgets-a-diagonal": {"winner": "fail"},
    "swaps-the-marks": {"winner": "unknown"},
    "swaps-the-sides": {"winner": "fail"},
    "moves-when-full": {"ending": "fail"},
    "never-wins": {"wins": "fail"},
    "blocks-first": {"wins": "fail"},
    "misses-a-diagonal-win second-only": {"wins": "fail"},
    "never-blocks": {"blocks": "fail"},
    "misses-a-column": {"blocks": "fail"},
    "crashes-to-block": {"blocks": "fail", "ending": "unknown", "winner": "unknown"},
    "minimax": {"preference": "fail", "wins": "fail"},
    "only-draws second-only never-leaves": {},
    "only-draws overwrites": {"taken": "fail"},
    "only-draws silent": {"winner": "fail"},
    "only-draws plays-on-when-full": {"ending": "fail"},
    "stops-early never-blocks": {"ending": "fail", "blocks": "fail"},
    "arbitrary empty-row-hides-a-win": dict.fromkeys(
        ["preference", "winner", "wins", "blocks"], "fail"
    ),
    "random": {"preference": "fail", "wins": "fail", "blocks": "fail"},
}
THREE_D = {
    "right": {},
    "chance stacks": {},
    "always-4": {"sizes": "fail"},
    "four-in-a-row": {"sizes": "fail"},
    "black-only": {"colours": "fail"},
    "no-board": {"board": "fail"},
    "hides-the-top": {"board": "fail"},
    "full-peg-crashes": {"bad-input": "fail"},
    "never-loses": {"ending": "fail"},
    "plays-on-when-full": {"ending": "fail"},
    "forgets-a-diagonal": {"ending": "fail"},
    "always-depth-1": {"depth": "fail"},
    "short-defence": {"depth": "fail"},
    "one-deeper": {},
    "always-depth-2": {"strength": "unknown"},
}
IN_C = {
    "right": {},
    "another-encoding": {},
    "word-costs-the-turn": {"not-a-number": "fail"},
    "takes-its-cells": {"taken": "fail"},
    "each-retry-flips-the-turn": {"taken": "fail"},
    "wraps": {"out-of-range": "fail"},
    "checks-one-diagonal": {"winner": "fail"},
    "invents-a-line": {"winner": "fail"},
    "plays-on-after-a-win": {"winner": "fail"},
    "wins-without-diagonals": {"wins": "fail"},
    "blocks-only-rows": {"blocks": "fail"},
}
ALPHA_BETA = {
    "chance": {},
    "lines-of-n-4": {"sizes": "fail"},
    "always-second": {"colours": "fail"},
    "draws-too-early": {"board": "fail"},
    "takes-negatives": {"bad-input": "fail"},
    "loses-the-turn": {"bad-input": "fail"},
    "overwrites-the-top": {"bad-input": "fail"},
    "plays-on-after-a-win": {"ending": "fail"},
    "one-ply-short": {"depth": "fail"},
    "four-plies-at-most": {"depth": "fail"},
}


def source(program, traits):
    text = (PROGRAMS / program).read_text()
    text = text.replace('TRAITS = ""', f'TRAITS = "{traits}"')
    return text.replace("TRAITS = set()", f"TRAITS = {set(traits.split())}")


def hand_in(folder, programs):
    """A download with a student for each program and its traits. Their ids count from 1001."""
    for number, (program, traits) in enumerate(programs, 1001):
        own = folder / f"{traits.title()}_{number}"
        own.mkdir(parents=True)
        (own / program).write_text(source(program, traits))
    return folder
