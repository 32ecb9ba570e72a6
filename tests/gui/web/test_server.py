"""The server, as the page and as other sites would call it."""

import json
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import replace
from pathlib import Path

import psutil
import pytest

from entrants import entrant
from gui.playing import piped
from gui.web.serving import Server, upload
from velha_gui.game.engines import MAX_ENGINES
from velha_protocol import Position, Record, read_records, write_records


def test_it_answers_only_its_own_page_and_serves_only_its_own_files(server):
    listening = [c for c in psutil.Process(server.process.pid).net_connections() if not c.raddr]
    assert [connection.laddr.ip for connection in listening] == ["127.0.0.1"]
    page = server.request("/", Host=f"localhost:{server.port}")
    assert page.status == 200 and "default-src 'self'" in page.headers["Content-Security-Policy"]
    assert server.request("/api/setup", "{}", Origin=server.origin).status == 200
    for host in "example.test", f"example.test:{server.port}", "localhost.example.test", "":
        assert server.request("/", Host=host).status == 403
    for origin in "http://example.test", "null", "http://127.0.0.1:1", f"{server.origin}.a.test":
        assert server.request("/api/new_game", '{"color":"both"}', Origin=origin).status == 403
    assert server.request("/api/setup", "{}", **{"Content-Type": "text/plain"}).status == 415
    assert server.request("/api/setup", "", **{"Content-Length": str(25 << 20)}).status == 413
    for path in "/web/page/../app.py", "/board_view/%2e%2e/__init__.py", "/api/setup":
        assert server.request(path).status in (404, 405)
    assert server.call("library")["games"] == []


def test_a_request_names_no_path_and_no_command(server):
    write_records("mine.jsonl", [Record.from_position(Position())])
    (server.folder / "unfinished").mkdir(parents=True)
    for name in str(Path("mine").resolve()), "../" * 9 + str(Path("mine").resolve()), "*":
        assert "100 characters" in (said := server.refusal("remove_game", name=name)) or (
            said == "That game is not in the library."
        )
    assert Path("mine.jsonl").exists()
    assert "unknown field `engine`" in server.refusal("new_game", depth=1, engine="touch marker")

    seats = {"white": {"command": f"touch {Path('marker').resolve()}", "depth": 0}, "black": None}
    record = replace(Record.from_position(Position()), extra={"seats": seats})
    server.call("import_games", data=upload(record.to_json()))
    assert "touch" not in server.call("export_games", format="jsonl")["text"]
    write_records(server.folder / "unfinished" / "put.jsonl", [record])
    assert len(server.call("reply", name="put")["moves"]) == 1
    assert not Path("marker").exists()


@pytest.mark.parametrize(
    ("call", "asked", "cause"),
    [
        ("position", {"game": "n=17"}, "n must be from 1 to 16"),
        ("position", {"moves": "1,1 5,5"}, "(5,5) is off the board"),
        ("position", {"fen": "w,w"}, "does not fit"),
        ("position", {"moves": 7}, "Expected `str`, got `int` - at `$.moves`"),
        ("library", {"page": -1}, ">= 0 - at `$.page`"),
        ("new_game", {"depth": "2049"}, "<= 2048 - at `$.depth`"),
        ("import_games", {"data": "*"}, "Invalid base64"),
        ("move", {"name": "a", "moves": ""}, "missing required field `move`"),
        ("analyse", {"game": "n=1", "moves": "1,1"}, "The game is over"),
        ("new_game", {"skill": 21}, "skill must be from 1 to 20"),
        ("new_game", {"skill": 2, "depth": 2}, "Choose one"),
        ("pasted", {"game": "n=4", "text": "1,1 (2,"}, "is not a move"),
        ("pasted", {"game": "n=4", "text": "1" * 100_001}, "too long: at most 100000 characters"),
        ("attempt", {"name": "none", "move": "1,1"}, "no such exercise"),
        ("import_games", {"data": upload("1,1 2,2 1-0\n1,1 9,9")}, "line 2"),
    ],
)
def test_bad_input_is_refused_with_its_cause(server, call, asked, cause):
    assert cause in server.refusal(call, **asked)
    assert server.call("library")["games"] == []


@pytest.mark.parametrize("body", [b"", b"{", b"[]", b'{"moves": "\xff"}', b'{"moves": "\\ud800"}'])
def test_a_request_that_is_not_a_json_object_is_refused(server, body):
    response = server.request("/api/position", body)
    assert response.status == 400 and json.load(response)["error"]


def test_a_game_goes_between_the_page_and_the_terminal(server):
    name = server.call("new_game", skill=5)["name"]
    for _ in range(2):  # a call that is repeated changes nothing
        assert server.call("move", name=name, moves="", move="2,2")["moves"] == ["2,2"]
    assert "computer's turn" in server.refusal("move", name=name, moves="2,2", move="2,2")
    server.call("reply", name=name)
    piped("--resume", typed="3 3/", XDG_STATE_HOME=str(server.folder.parent))
    game = server.call("game", name=name)
    assert (game["moves"][::2], game["players"][0]) == (["2,2", "3,3"], "you")
    for call in "undo", "resign":  # from a tab that shows other moves
        assert server.call(call, name=name, moves="1,1 1,1 1,1 1,1") == game | {"wasBehind": True}
    server.call("import_games", data=upload("1,1 1-0"))
    assert server.call("setup")["unfinished"] == name
    unanswered, first_turn = (" ".join(game["moves"][:count]) for count in (3, 2))
    assert server.call("undo", name=name, moves=unanswered)["moves"] == game["moves"][:2]
    resigned = server.call("resign", name=name, moves=first_turn)
    assert resigned["nextSkill"] == 4 == server.call("suggestion")["skill"]
    assert server.call("rematch", name=name, skill=4)["players"][0].endswith("(skill 4)")


def test_games_are_imported_once_however_they_were_saved_and_exported_whole(server):
    pgn = '[White "João"]\r\n[Black "Ana"]\r\n1. (1,1) (2,2) 0-1\r\n\r\n[Game "n=3"]\r\n(1,1) *\r\n'
    said = [
        server.call("import_games", data=upload(pgn, code))["words"]
        for code in ("cp1252", "utf-16")
    ]
    assert said == [f"Games added: {new}. Already in the library: {2 - new}." for new in (2, 0)]
    (server.folder / "finished" / "damaged.jsonl").write_text('{"format": 1}\n')
    assert "is missing" in server.call("library")["games"][0]["error"]
    exported = server.call("export_games", format="jsonl")
    Path("all.jsonl").write_text(exported["text"], encoding="utf-8")
    assert {(game.white, game.result) for game in read_records("all.jsonl")} == {
        ("João", "0-1"),
        ("white", "*"),
    }
    assert exported["unread"] == 1
    cut = server.call("import_games", data=upload(exported["text"][:-20]))["words"]
    assert "Already in the library: 1. The last game in the file was cut short" in cut


@pytest.mark.slow
def test_the_engines_are_bounded_and_stop_when_their_tabs_have_gone(server):
    with ThreadPoolExecutor() as pool:
        asked = [pool.submit(server.request, "/api/analyse", '{"game": "n=5"}') for _ in range(5)]
        answered = as_completed(asked)
        tabs = [next(answered).result() for _ in range(MAX_ENGINES)]
        with server.engines_frozen():  # or they would take every core while the fifth waits
            tabs.append(next(answered).result())
    assert sorted(tab.status for tab in tabs) == [200] * MAX_ENGINES + [400]
    assert len(server.engines()) == MAX_ENGINES
    assert sum(b"engines are busy" in tab.readline() for tab in tabs) == 1
    for tab in tabs:
        tab.close()
    server.wait_until_idle()
    assert server.call("hint", moves="1,1 1,4 2,1 2,4 3,1")["move"] == "4,1"
    assert len(server.engines()) == MAX_ENGINES


def test_the_command_line_chooses_the_engine_and_the_first_page(tmp_path):
    with Server(tmp_path, "--n", 3, "--depth", 1, "--engine", entrant("first")) as server:
        assert server.call("setup")["address"] == "new?game=n=3&depth=1"
        name = server.call("new_game", depth=1, color="black")["name"]
        assert server.call("reply", name=name)["moves"] == ["1,1"]
        assert "no Skill option" in server.refusal("new_game", skill=3)
        taken = piped("--web", "--no-browser", "--port", server.port)
        assert (taken.returncode, "already in use" in taken.stderr) == (1, True)


def test_a_loaded_game_keeps_its_opponent(tmp_path):
    seats = {"white": None, "black": {"command": "velha-engine", "skill": 7}}
    write_records("sent.jsonl", [replace(Record.from_position(Position()), extra={"seats": seats})])
    with Server(tmp_path, "--load", "sent.jsonl") as server:
        name = server.call("setup")["address"].removeprefix("play?id=")
        assert server.call("resign", name=name, moves="")["nextSkill"] == 6


def test_ctrl_c_does_not_wait_for_a_search(tmp_path):
    with Server(tmp_path) as server:
        tab = server.request("/api/analyse", "{}")
        assert json.loads(tab.readline())["progress"]["moves"]
    assert b'"result"' not in tab.read()
