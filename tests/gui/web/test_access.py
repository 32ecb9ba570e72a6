"""Who can reach the server and the saved games."""

import hmac
import os
import re
import signal
import subprocess
import time
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

import pytest

from gui.playing import COMMAND, PATIENCE
from gui.running import hear_signals
from gui.web.serving import Server, upload


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """Its folder is open to all, as 0.1.0 left it. Its system has wrong types for our files."""
    state = tmp_path_factory.mktemp("state")
    (state / "velha").mkdir(0o755)
    (state / "sitecustomize.py").write_text(
        "import mimetypes\n"
        "for suffix in '.js', '.css', '.svg': mimetypes.add_type('text/plain', suffix)\n"
    )
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYTHONPATH", str(state), prepend=os.pathsep)
        server = Server(state)
    with server:
        yield server


def test_without_the_key_everything_is_refused(server):
    name = server.call("new_game", color="both")["name"]
    for start in "", f"/{server.key[:-1]}", f"/{server.key}0", "/%ff", f"/web/../{server.key}":
        for path in "/", "/web/page/main.js", "/board_view/board.js", "/nothing":
            response = server.request(start + path, has_key=False)
            assert response.status == 403 and server.key.encode() not in response.read()
        body = f'{{"name": "{name}"}}'
        assert server.request(f"{start}/api/remove_game", body, has_key=False).status == 403
    assert server.call("game", name=name)["name"] == name
    for path in "", "/":
        page = server.request(path)
        assert page.status == 200 and "Set-Cookie" not in page.headers


def test_it_answers_a_challenge_only_from_a_page_with_the_key(server):
    def signed(text):
        return hmac.new(server.key.encode(), text.encode(), "sha256").hexdigest()

    assert server.request(f"/7.{signed('page 7')}", has_key=False).read().decode() == signed(
        "server 7"
    )
    for wrong in "7.", f"8.{signed('page 7')}", f"7.{signed('server 7')}":
        assert server.request(f"/{wrong}", has_key=False).status == 403


def test_no_other_user_can_read_the_games_or_the_secret(server):
    server.call("new_game", color="both")
    server.call("import_games", data=upload("1,1 1-0"))
    paths = [server.folder, *server.folder.rglob("*")]
    assert {"secret", "finished", "unfinished"} <= {path.name for path in paths}
    assert [path for path in paths if path.stat().st_mode & 0o077] == []


def test_the_types_of_its_files_do_not_depend_on_the_system(server):
    for file, kind in ("main.js", "javascript"), ("styles/page.css", "css"), ("icon.svg", "svg"):
        assert kind in server.request(f"/web/page/{file}").headers["Content-Type"]


@pytest.mark.parametrize("host", ["localhost:9000", "127.0.0.1:9000", "[::1]:9000", "localhost"])
def test_a_tunnel_from_another_local_port_works(server, host):
    assert server.request("/", Host=host).status == 200
    assert server.request("/api/setup", "{}", Host=host, Origin=f"http://{host}").status == 200
    assert server.request("/api/setup", "{}", Host=host, Origin="http://localhost:1").status == 403


@pytest.mark.slow
def test_a_key_belongs_to_one_user_and_one_port_and_outlasts_a_restart(tmp_path):
    def restarted():
        server.process.kill()
        server.process.communicate()
        server.start()
        assert server.request("/").status == 200
        return server.key

    with Server(tmp_path) as server:
        first = server.key
        assert restarted() == first
        with Server(tmp_path) as on_another_port:
            assert on_another_port.request(f"/{first}", has_key=False).status == 403
        (server.folder / "secret").chmod(0o644)
        assert restarted() != first


@pytest.mark.slow
def test_the_key_is_not_in_the_browsers_command_line(tmp_path):
    browser, opened = tmp_path / "browser", tmp_path / "opened"
    browser.write_text('#!/bin/sh\necho "$@" > address && mv address opened\n')
    browser.chmod(0o755)
    with subprocess.Popen(
        [*COMMAND, "--web", "--port", "0"],
        env=os.environ | {"BROWSER": str(browser), "HOME": str(tmp_path)},
        stdout=subprocess.PIPE,
        text=True,
        preexec_fn=hear_signals,
    ) as server:
        try:
            address = re.search(r"http\S+", server.stdout.readline())[0]
            deadline = time.monotonic() + PATIENCE
            while not opened.exists() and time.monotonic() < deadline:
                time.sleep(0.05)
            argument = urlsplit(opened.read_text().strip())
            assert argument.scheme == "file" and address[-32:] not in opened.read_text()
            page = Path(url2pathname(argument.path))
            assert address in page.read_text() and page.stat().st_mode & 0o077 == 0
        finally:
            server.send_signal(signal.SIGINT)
    assert not page.parent.exists()
