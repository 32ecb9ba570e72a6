"""A training run on disk. Every file appears whole or not at all, so a run can always resume.

training.json                 the format, the board, the seed and the version of 000/network
000/network                   the network that the run started from, if any
001/00001.npz ...             the first generation's games, a batch a file
001/model.pt, 001/network     what was learned from them: to go on from, and to play with
"""

import io
import json
from pathlib import Path

import numpy as np

from velha_engine.assets.network_file import NetworkFile, network_bytes
from velha_engine.training.selfplay import Games
from velha_protocol import Game
from velha_protocol.files import read_versioned, replace_file

FORMAT = 1
_TYPES = {"played": np.uint8, "best": np.uint8, "ply": np.int16, "label": np.float32}


class Folder:
    def __init__(self, path: Path, game: Game, seed: int, start: NetworkFile | None) -> None:
        """Raise ValueError if the folder holds another run, or something else."""
        self._path = path
        wanted = {"format": FORMAT, "game": str(game), "seed": seed}
        wanted["start"] = start.checksum if start else "none"
        settings = path / "training.json"
        if not settings.exists():
            if any(path.glob("[0-9][0-9][0-9]")):
                raise ValueError(f"{path} has generations but no training.json: use a new folder")
            self.save(settings, json.dumps(wanted).encode())
        remedy = "Train in a new folder, with --start to keep a network."
        found = {"start": "none"} | read_versioned(settings, FORMAT, _as_settings, remedy)
        for name, value in wanted.items():
            if found.get(name) != value and name == "start":
                raise ValueError(f"{path} holds a run with another --start: use a new folder")
            if found.get(name) != value:
                raise ValueError(f"{path} holds a run with {name} {found.get(name)}, not {value}")
        if start:
            self.save(self.network(0), network_bytes(game, bytes(start.weights)))

    def batch(self, generation: int, number: int) -> Path:
        return self._path / f"{generation:03}" / f"{number:05}.npz"

    def model(self, generation: int) -> Path:
        return self._path / f"{generation:03}" / "model.pt"

    def network(self, generation: int) -> Path:
        return self._path / f"{generation:03}" / "network"

    def save(self, path: Path, contents: bytes) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        replace_file(path, contents)

    def save_games(self, path: Path, games: Games) -> None:
        contents = io.BytesIO()
        played, best, ply, label = map(np.frombuffer, games, _TYPES.values())
        np.savez(contents, played=played, best=best, ply=ply, label=label)
        self.save(path, contents.getvalue())

    def games_in_batch(self, generation: int, number: int) -> int:
        if not (path := self.batch(generation, number)).exists():
            return 0
        return int(np.count_nonzero(np.frombuffer(_read_batch(path).ply, _TYPES["ply"]) == 0))

    def load_games(self, generations: range) -> Games:
        """All the games of these generations, end to end."""
        return Games.join(
            _read_batch(path)
            for generation in generations
            for path in sorted(self.network(generation).parent.glob("*.npz"))
        )


def _as_settings(stored: object) -> dict[str, object]:
    if not isinstance(stored, dict):
        raise ValueError
    return stored


def _read_batch(path: Path) -> Games:
    try:
        with np.load(path) as arrays:
            return Games(*(arrays[name].astype(kind).tobytes() for name, kind in _TYPES.items()))
    except Exception as error:  # a damaged archive fails in many ways
        raise ValueError(f"{path} is damaged: delete it, and the run goes on without it") from error
