"""Fails unless the installation that runs it is whole: commands, data files, page, kernel."""

import os
import platform
import re
import subprocess
import sys
import sysconfig
import tempfile
from contextlib import closing
from http.client import HTTPConnection
from importlib.util import find_spec
from pathlib import Path

from velha_engine import kernel
from velha_protocol import read_records

SCRIPTS = Path(sysconfig.get_path("scripts"))


def run(folder: str, command: str, *arguments: str, typed: str = "") -> str:
    """Run an installed command in an empty folder, and return what it prints."""
    return subprocess.run(
        [SCRIPTS / command, *arguments],
        input=typed,
        cwd=folder,
        stdout=subprocess.PIPE,
        encoding="utf-8",
        errors="replace",
        timeout=300,
        check=True,
    ).stdout


def check_page(folder: str) -> None:
    """The server has the page, its scripts and styles, and the puzzles."""
    command = [str(SCRIPTS / "velha-play"), "--web", "--no-browser", "--port", "0"]
    environment = os.environ | {"XDG_STATE_HOME": folder}
    with subprocess.Popen(command, cwd=folder, env=environment, stdout=subprocess.PIPE) as server:
        try:
            assert server.stdout
            ((address, key),) = re.findall(
                r"http://([^/]+)(\S+)", server.stdout.readline().decode(errors="replace")
            )
            files = re.findall(r'(?:href|src)="(/[^"]+)"', fetch(address, key))
            scripts = "web/page/views/game.js", "web/page/stage/stage.js", "board_view/board.js"
            assert {f"{key}/{name}" for name in scripts} <= set(files)
            assert all(fetch(address, path) for path in files)
            assert "Puzzle 1 of" in fetch(address, f"{key}/api/exercise", "{}")
        finally:
            server.terminate()


def fetch(address: str, path: str, body: str | None = None) -> str:
    with closing(HTTPConnection(address, timeout=60)) as connection:
        method = "GET" if body is None else "POST"
        connection.request(method, path, body, {"Content-Type": "application/json"})
        response = connection.getresponse()
        assert response.status == 200, f"{path}: {response.status}"
        return response.read().decode()


def main() -> None:
    builds = ["_wide", "_bitboard"]
    if sys.platform == "linux" and platform.machine() == "x86_64":
        builds += [f"{board}_v{level}" for board in builds for level in (3, 4)]
    missing = [name for name in builds if not find_spec(f"velha_engine.kernel.{name}")]
    assert not missing, f"{missing} were not compiled: `pip install -v` shows why"
    assert kernel.is_compiled()
    assert find_spec("velha_gui.proofs._checker"), "the checker was not compiled"
    with tempfile.TemporaryDirectory() as folder:
        script = "go movetime 50\nposition moves (1,1)\ngo depth 2\nnewgame n=5\ngo depth 1\n"
        assert run(folder, "velha-engine", typed=script).count("bestmove (") == 3
        assert "Usage" in run(folder, "velha-adapter", "--help")

        play = ["--n", "1", "--color", "black", "--depth", "1", "--lang", "pt"]
        assert "(1,1)" in run(folder, "velha-play", *play)
        check_page(folder)

        assert "total" in run(folder, "velha-referee", "suite", "velha-engine", "tactics")

        run(folder, "velha-engine", "prove", "", "--game", "classic", "--out", "proof")
        assert "holds" in run(folder, "velha-referee", "verify", "proof/proof.txt", "--certify")

        match = ["velha-engine", "velha-engine", "--games", "2", "--depth", "1", "--out", "match"]
        run(folder, "velha-referee", "match", *match)
        reasons = [record.reason for record in read_records(Path(folder, "match", "games.jsonl"))]
        assert len(reasons) == 2 and set(reasons) <= {"line", "full"}, reasons
        run(folder, "velha-referee", "report", "match")
        assert Path(folder, "match", "report.html").is_file()
    print("The installation works.")


if __name__ == "__main__":
    main()
