"""The leaves that an unfinished `verify` has confirmed, so that the same command can resume.

They are kept in the user's private folder. Beside the proof, its author could have written them.
"""

import hashlib
import re
from collections.abc import Sequence
from contextlib import suppress

import msgspec

from velha_gui.entrants.entrant import Entrant
from velha_gui.game.storage import games_folder, private_folder
from velha_gui.proofs.certification import checker_version
from velha_gui.proofs.coverage import Leaf
from velha_gui.proofs.leaves import Confirmed
from velha_gui.referee.storage.versions import Version, Versions
from velha_protocol.records import Proof

_FOLDER = "verify"
_ROW = re.compile(rb"^(\d{1,18}) (\d{1,18}) ok$", re.MULTILINE)
"""A line number and the nodes. The last word shows that the row was not cut short."""


class Journal:
    def __init__(
        self, proof: Proof, leaves: Sequence[Leaf], solver: Entrant, certifies: bool
    ) -> None:
        """A change to the claim, the leaves, the checker, the engine or its options starts anew."""
        versions: dict[str, Version] = {}
        Versions({solver.name: solver}, versions, []).accept(solver.name)
        claim = str(proof.start.game), proof.winner, leaves
        checker = checker_version() if certifies else None
        task = claim, checker, solver.program.command_line, solver.options, versions
        name = hashlib.sha256(msgspec.json.encode(task, order="sorted")).hexdigest()
        self._path = games_folder() / _FOLDER / f"{name}.txt"
        self.nodes: dict[int, int] = {}
        """What each confirmed leaf took, by its line."""
        with suppress(OSError):
            rows = _ROW.findall(self._path.read_bytes())
            self.nodes = {int(line): int(nodes) for line, nodes in rows}

    def add(self, leaf: Confirmed) -> None:
        """If the file cannot be written, the leaf is only solved again after an interruption."""
        self.nodes[leaf.line_number] = leaf.nodes
        with suppress(OSError):
            private_folder(_FOLDER)
            with self._path.open("a", encoding="ascii", newline="") as file:
                file.write(f"\n{leaf.line_number} {leaf.nodes} ok")

    def delete(self) -> None:
        """The next run then checks everything again."""
        with suppress(OSError):
            self._path.unlink()
