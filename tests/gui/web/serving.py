"""A real `velha-play --web`, and calls to it as the page makes them."""

import base64
import json
import os
import re
import shutil
import signal
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from http.client import HTTPConnection
from pathlib import Path

import psutil

from gui.playing import COMMAND, PATIENCE
from gui.running import hear_signals


class Server:
    def __init__(self, state, *arguments):
        self.folder, self._arguments, self.port = Path(state, "velha"), arguments, 0
        self.start()

    def start(self):
        """On the same port as before, if it has run before."""
        self.process = subprocess.Popen(
            [*COMMAND, "--web", "--no-browser", "--port", *map(str, (self.port, *self._arguments))],
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            env=os.environ | {"XDG_STATE_HOME": str(self.folder.parent)},
            preexec_fn=hear_signals,
        )
        found = re.search(r"(http://127\.0\.0\.1:(\d+))/(\w+)$", self.process.stdout.readline())
        self.url, self.origin, self.port, self.key = found[0], found[1], int(found[2]), found[3]

    def __enter__(self):
        return self

    def __exit__(self, *_):
        """Ctrl-C ends it in silence, and its engines with it."""
        engines = self.engines()
        self.process.send_signal(signal.SIGINT)
        assert (self.process.communicate(timeout=PATIENCE)[1], self.process.returncode) == ("", 0)
        assert not psutil.wait_procs(engines, PATIENCE)[1]

    def empty_library(self):
        for name in "finished", "unfinished", "puzzles", "practice":
            shutil.rmtree(self.folder / name, ignore_errors=True)

    @contextmanager
    def files_limited_to(self, size) -> Iterator[None]:
        """To the server, this is a disk with no room for a larger file."""
        process = psutil.Process(self.process.pid)
        before = process.rlimit(psutil.RLIMIT_FSIZE)
        process.rlimit(psutil.RLIMIT_FSIZE, (size, before[1]))
        try:
            yield
        finally:
            process.rlimit(psutil.RLIMIT_FSIZE, before)

    def engines(self):
        children = psutil.Process(self.process.pid).children()
        return [child for child in children if child.status() != psutil.STATUS_ZOMBIE]

    @contextmanager
    def engines_frozen(self) -> Iterator[None]:
        engines = self.engines()
        try:
            for engine in engines:
                engine.suspend()
            yield
        finally:
            for engine in engines:
                engine.resume()

    def wait_until_idle(self):
        def work():
            return sum(sum(engine.cpu_times()[:2]) for engine in self.engines())

        deadline, before = time.monotonic() + PATIENCE, None
        while before != (before := work()):
            assert time.monotonic() < deadline
            time.sleep(0.2)

    def request(self, path, body=None, has_key=True, **headers):
        """The response, unread. Closing it is what a closed tab does."""
        path = f"/{self.key}{path}" if has_key else path
        connection = HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)
        headers = {"Content-Type": "application/json", "Connection": "close"} | headers
        connection.request("GET" if body is None else "POST", path, body, headers)
        return connection.getresponse()

    def last_line(self, call, /, **asked):
        return json.loads(self.request(f"/api/{call}", json.dumps(asked)).read().splitlines()[-1])

    def call(self, call, /, **asked):
        line = self.last_line(call, **asked)
        assert "result" in line, line
        return line["result"]

    def refusal(self, call, language="en", /, **asked):
        return self.last_line(f"{call}?lang={language}", **asked)["error"]


def upload(text, encoding="utf-8"):
    return base64.b64encode(text.encode(encoding)).decode()
