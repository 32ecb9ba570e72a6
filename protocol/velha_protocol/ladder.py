"""How to ask `velha-engine` for a step of the ladder, so that a skill means the same everywhere."""

from random import Random

MAX_SKILL = 20
STEP_NODES = 250_000
"""A limit that only the top step reaches. With no clock, a seed always repeats a game."""


def step_options(skill: int, rng: Random) -> dict[str, int]:
    """The engine's options for one game. Each game gets a new seed, so that the games differ."""
    return {"Skill": skill, "Seed": rng.randrange(1, 1 << 30)}
