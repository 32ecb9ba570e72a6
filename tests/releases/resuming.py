"""Comparing what an earlier release stored with what today's code makes of it."""

import json
from pathlib import Path

from commands import run

_OF_THE_PLAY = ("id", "pair", "round", "game", "white", "black", "opening", "moves")


def holds(new, old):
    """Is `new` the same as `old`, but for further keys?"""
    if isinstance(old, dict):
        return all(key in new and holds(new[key], value) for key, value in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old


def read_json(path):
    return json.loads(Path(path).read_bytes())


def games(path):
    """The games in a file, without the times and the wording that may differ between runs."""
    records = map(json.loads, Path(path).read_bytes().splitlines())
    return [{key: each[key] for key in (*_OF_THE_PLAY, "result", "reason")} for each in records]


def resume(folder, *arguments):
    """Finish an event. The games that it had must stay, byte for byte. Return what is printed."""
    file = Path(folder, "games.jsonl")
    before = file.read_bytes()
    said = run("velha-referee", *arguments, "--out", folder)
    assert f"Resuming after {len(before.splitlines())} game" in said
    assert file.read_bytes().startswith(before)
    return said
