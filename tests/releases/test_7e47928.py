"""What the release at commit 7e47928 stored still opens, whole. `data/README.md` describes it."""

import csv
import html
import json
import re
import tomllib
import zipfile
from pathlib import Path

import pytest

import needs
from commands import run
from releases.resuming import games, holds, read_json, resume

RELEASE = "7e47928"
FINAL = ["tournament", "class/class.toml"]
DUEL = [
    "match",
    "velha-adapter --reply 'Press ENTER to start' '' --start {n} --start '{y|n}' --move {x},{y}"
    " --says 'is ({x}, {y})' --depth 1 -- python3 class/entries/team-drop-2/game.py",
    *("velha-engine --option Strategy=first", "--depth", 1, "--games", 4),
]
SMALL_BOARD = ["", "--game", "width=5 length=1 height=4 k=4", "--hash", 1]


def contents(folder):
    return {path: path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}


def feedback(student):
    """The words on a student's page."""
    page = Path(f"final/feedback/{student}.html").read_text(encoding="utf-8")
    text = re.sub(r"(?s)<(script|style).*?</\1>|<[^>]*>", " ", page)
    return re.sub(r"Entrant \d+", "an entrant", " ".join(html.unescape(text).split()))


@needs.a_sandbox
def test_entering_the_class_again_changes_nothing():
    class_file, programs = Path("class/class.toml").read_bytes(), contents("class/entries")
    entries, checks = read_json("class/entries.json"), read_json("class/checks.json")
    # A program that was checked again, without steering, would lose its missed directions.
    said = run("velha-referee", "enter", "submissions.zip", "--out", "class", "--steer", 0)
    for row in (
        r"Equipe Ação +1 +Python +yes, as a console program; but it may forfeit \(crash\)",
        r"Team Droplet +2 +Python +yes, as you have corrected it",
        r"Team Four +3 +Python +yes, as a console program; but it may forfeit \(protocol\)",
        r"Team Red +4 +Python +yes, as an engine; but it may forfeit \(illegal\)",
        r"Team Typo +5 +C +no: It does not compile\.",
        r"Team Gone +6 +Python +no: you have taken it out of the class file",
    ):
        assert re.search(row, said)
    assert Path("class/class.toml").read_bytes() == class_file
    assert contents("class/entries") == programs
    assert holds(read_json("class/entries.json"), entries)
    for findings in checks["entrants"]:
        findings.pop("evidence", None)  # the one left out is built again, by another compiler
    assert holds(read_json("class/checks.json"), checks)


@pytest.mark.slow
@needs.a_terminal
def test_a_newer_submission_keeps_the_teachers_corrections():
    def tables():
        settings = tomllib.loads(Path("class/class.toml").read_text(encoding="utf-8"))
        assert settings["move-cap"] == 30
        return {table["id"]: table for table in settings["engine"]}

    before, program = tables(), Path("class/entries/team-drop-2/game.py").read_text()
    with zipfile.ZipFile("late.zip", "w") as late:
        late.writestr("Team Drop_2_assignsubmission_file_/game.py", f"{program}# better\n")
    run("velha-referee", "enter", "late.zip", "--out", "class", "--steer", 0, "--no-sandbox")
    after = tables()
    assert after["2"].pop("version") != before["2"].pop("version")
    assert after == before
    assert "# as on the roll" in Path("class/class.toml").read_text(encoding="utf-8")
    assert Path("class/replaced/team-drop-2-1/game.py").read_text() == program


@pytest.mark.parametrize(
    "sandbox",
    [
        pytest.param([], id="sandbox", marks=[needs.a_sandbox, pytest.mark.slow]),
        pytest.param(["--no-sandbox"], id="no-sandbox", marks=[needs.a_terminal, pytest.mark.slow]),
    ],
)
def test_the_class_finishes_its_event_and_gets_feedback(sandbox):
    event, faults = read_json("final/event.json"), contents("final/faults")
    resume("final", *FINAL, *sandbox)
    assert games("final/games.jsonl") == games("final-finished.jsonl")
    assert holds(read_json("final/event.json"), event)
    assert faults.items() <= contents("final/faults").items()

    run("velha-referee", "report", "final", "--feedback")
    before, now = (
        {
            row["name"]: (row["rank"], row["points"], row["games"])
            for row in csv.DictReader(Path(name).read_text("utf-8-sig").splitlines())
            if row["games"]
        }
        for name in ("final-grades.csv", "final/standings.csv")
    )
    assert now == before
    findings = {
        "equipe-acao-1": [
            "It failed the trial: a game as White, n=5, depth 1.",
            "KeyError: (4, 3)",
            "After (1,2) (1,4) (1,2) (1,2) (3,1) (2,4) (2,1) (4,4) it played (3,3)",
            "against an entrant the program exited with status 1",
            "To mend it: Type the same moves into the program",
        ],
        "team-droplet-2": ["Place 1 of 4. Points: 7 from 12 games"],
        "team-four-3": [
            "It failed the trial: a game as Black, n=5, depth 1.",
            "against an entrant the engine refused",
            "To mend it: Read n at the start",
        ],
        "team-red-4": [
            "position moves (1,1) (1,4) (1,1) (1,2) (1,1) (1,1)",
            "against an entrant the engine's move (1,1) is on a full peg",
            "To mend it: Count x from the left",
        ],
        "team-typo-5": ["It does not compile.", "undeclared_thing"],
        "team-gone-6": ["It was withdrawn."],
    }
    for student, passages in findings.items():
        page = feedback(student)
        assert [passage for passage in passages if passage not in page] == []
    # Its dialect was corrected after the check, so the tournament has checked it again.
    assert "What the check found" in feedback("team-droplet-2")
    # The fault in the check has the same remedy as the forfeits.
    assert feedback("team-four-3").count("Read n at the start") == 3

    run("velha-referee", "report", "final", "--feedback", "--lang", "pt")
    assert "Não compila." in feedback("team-typo-5")
    assert "uma partida com as Brancas, n=5" in feedback("team-four-3")


@needs.a_terminal
def test_a_changed_dialect_is_not_taken_for_the_stored_one():
    class_file, played = Path("class/class.toml"), Path("final/games.jsonl").read_bytes()
    class_file.write_bytes(class_file.read_bytes().replace(b"Joguei em", b"em"))
    said = run("velha-referee", *FINAL, "--no-sandbox", "--out", "final", status=1)
    assert re.search("holds an event with other settings:\n.* of Equipe Ação", said)
    assert Path("final/games.jsonl").read_bytes() == played


@needs.a_terminal
def test_a_match_resumes_whose_adapter_was_typed_on_the_command_line():
    event = read_json("duel/event.json")
    resume("duel", *DUEL)
    assert games("duel/games.jsonl") == games("duel-finished.jsonl")
    assert holds(read_json("duel/event.json"), event)


def test_a_proof_holds():
    said = run("velha-referee", "verify", "proved/proof.txt")
    assert "It is a draw at width=5 length=1 height=4 k=4, from the empty board." in said
    assert "Lines: 23." in said
    assert "Leaves solved again: 16 of 16" in said
    assert said.endswith("The proof holds.\n")


def test_a_finished_tree_gives_its_proof_again_without_any_work():
    tree, proof = Path("proved/tree.jsonl"), Path("proved/proof.txt")
    jobs, lines = tree.read_bytes(), sorted(proof.read_text().splitlines())
    proof.unlink()
    assert run("velha-engine", "prove", *SMALL_BOARD, "--out", "proved").startswith("It is a draw")
    assert tree.read_bytes() == jobs
    assert sorted(proof.read_text().splitlines()) == lines


def test_a_proof_that_was_killed_goes_on_and_repeats_no_job():
    def positions(jobs, kind):
        return {job[3] for job in map(json.loads, jobs) if job[1] == kind}

    tree = Path("proving/tree.jsonl")
    old = tree.read_text().splitlines()
    said = run("velha-engine", "prove", *SMALL_BOARD, "--leaf-nodes", 1000, "--out", "proving")
    assert said.startswith("It is a draw")
    lines = tree.read_text().splitlines()
    assert lines[: len(old)] == old
    assert len(lines) > len(old)
    assert positions(old[1:], "expanded").isdisjoint(positions(lines[len(old) :], "expanded"))
    assert run("velha-referee", "verify", "proving/proof.txt").endswith("The proof holds.\n")


def scores(network):
    script = f"setoption name Network value {network}\nnewgame classic\n"
    for moves in "(1,1) (2,2)", "(2,2)", "(2,1) (2,2) (3,3)":
        script += f"position moves {moves}\neval\n"
    return [
        int(line.removeprefix("eval cp "))
        for line in run("velha-engine", typed=script).splitlines()
    ]


def test_a_network_gives_the_scores_that_it_gave():
    assert Path("training/001/network").read_bytes().startswith(b"velha network 2 ")
    assert scores("training/001/network") == [46, 32, 24]


@pytest.mark.slow
@needs.library("torch")
def test_a_training_run_goes_on():
    first = contents("training/001")
    tiny = ["--game", "classic", "--games", 12, "--nodes", 50, "--passes", 3, "--seed", 7]
    run("velha-engine", "train", "training", "--generations", 2, *tiny)
    assert contents("training/001") == first
    assert Path("training/002/network").read_bytes() != first[Path("training/001/network")]
    assert len(scores("training/002/network")) == 3


def test_made_puzzles_go_on_at_the_first_that_is_not_done():
    progress = Path("state/velha/puzzles/progress.txt")
    before = progress.read_text()
    said = run("velha-play", "--puzzles", "--game", "connect4", typed="5,1\n2,1\n")
    assert "Puzzle 3 of 3: The last safe move. White to move and win." in said
    assert re.search(r"\(5,1\) (loses|only draws)\.", said)
    assert "Every puzzle is solved." in said
    assert progress.read_text() == f"{before}\n9f5dced2 helped"


def test_a_shipped_puzzle_stays_done():
    assert "Puzzle 2 of 350" in run("velha-play", "--puzzles", status=1)


def test_more_puzzles_are_added_to_those_that_were_made():
    file = Path("state/velha/puzzles/7x1x6-k4.jsonl")
    before = file.read_text()
    run("velha-play", "--make-puzzles", 1, "--game", "connect4")
    assert file.read_text().startswith(before)
    assert len(set(file.read_text().splitlines())) == 4
