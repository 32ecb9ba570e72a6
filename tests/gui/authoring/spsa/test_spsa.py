"""`velha-referee spsa`, with a toy engine whose best values are known."""

import json
import random
import shlex
import signal
import sys
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

from entrants import tunable
from gui.running import hear_signals, wait_until
from velha_engine.assets.registry import LINEAR_PARAMETERS
from velha_gui.authoring.spsa.method import Spsa, default_rate
from velha_gui.authoring.spsa.variables import Variable, parse_requests, variables

TOY = ["spsa", shlex.join([sys.executable, tunable.__file__]), "--game", "classic"]
DECLARED = {
    "Aim": "type spin default 30 min 0 max 100",
    "Aim Far": "type spin default 500 min 0 max 9223372036854775807",
    "Plies": "type spin default 2 min 1 max 3",
    "Bare": "type spin default 1",
    "Aimless": "type check default false",
    "n": "type spin default 4 min 1 max 16",
}


def varied(*texts, **options):
    return variables(parse_requests(texts), DECLARED, options)


def is_alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() != psutil.STATUS_ZOMBIE
    return False


def state(referee):
    return json.loads(referee.text("spsa.json"))


def test_the_defaults_come_from_the_declaration():
    assert varied("aim*, PLIES") == [
        Variable("Aim", 30, 10, 0, 100),
        Variable("Aim Far", 500, 500, 0, 10**15),
        Variable("Plies", 2, 0.5, 1, 3),
    ]


def test_the_user_may_give_start_step_and_bounds():
    assert varied("Aim,start=50,Step=2.5,min=40,max=60") == [Variable("Aim", 50, 2.5, 40, 60)]
    assert varied("Aim=50") == varied("Aim", aim="50") == [Variable("Aim", 50, 10, 0, 100)]
    assert varied("Aim,min=40")[0].start == 40


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Aimm", "unknown option 'Aimm': did you mean Aim"),
        ("x*", "there are Aim, Aim Far"),
        ("Aimless", "type check"),
        ("n", "chooses the board"),
        ("Bare", "write Bare,min=N"),
        ("Aim=101", "from 0 to 100"),
        ("Aim,max=101", "within what Aim declares"),
        ("Aim,min=9,max=9", "min below its max"),
        ("Aim,step=0", "above 0"),
        ("Aim,start=nan", "whole number"),
        (",", "at least one"),
    ],
)
def test_a_bad_request_names_its_cause(text, words):
    with pytest.raises(ValueError, match=words):
        varied(text)


def test_the_method_finds_an_optimum_under_noise_and_keeps_to_the_bounds():
    spsa, rng = Spsa(varied("Aim,Plies"), 5000, default_rate(10_000), 0), random.Random(0)
    values = {"Aim": 30, "Plies": 2}
    for number in range(1, 5001):
        trial = spsa.trial(values, number)
        assert {trial.plus["Plies"], trial.minus["Plies"]} <= {1, 2, 3}
        plus, minus = (
            40 * s["Plies"] - (s["Aim"] - 70) ** 2 / 10 for s in (trial.plus, trial.minus)
        )
        chance = 1 / (1 + 10 ** ((minus - plus) / 400))
        lead = sum(1 if rng.random() < chance else -1 for _ in range(2))
        values = spsa.updated(values, trial, lead)
    assert abs(values["Aim"] - 70) < 5 and round(values["Plies"]) == 3


@pytest.mark.slow
def test_games_find_the_best_values(referee):
    said = referee(*TOY, "--vary", "Aim", "calm", "--games", 600).stdout
    aim, calm = (round(value) for value in state(referee)["values"].values())
    assert abs(aim - 70) <= 10 and abs(calm + 20) <= 10
    assert said.splitlines()[-1] == f"--option Aim={aim} --option Calm={calm}"


@pytest.mark.slow
def test_a_run_is_interrupted_resumed_and_lengthened_but_not_mixed_with_another(referee):
    run = [*TOY, "--vary", "Aim", "--concurrency", 2]
    with referee.started(*run, "--games", 100_000, preexec_fn=hear_signals) as process:
        wait_until(lambda: (referee.out / "spsa.json").exists() and state(referee)["played"])
        process.send_signal(signal.SIGINT)
        assert "--option Aim=" in process.communicate()[0] and process.returncode == 130
    played = state(referee)["played"]
    assert f"Resuming after {played:,}" in referee(*run, "--games", played + 6).stderr
    finished = state(referee)
    assert referee.json(*run)["games"] == finished["played"] == played + 6
    assert "limits, --vary" in referee(*run, "--vary", "Calm", "--depth", 1, status=2).stderr
    assert state(referee) == finished
    for damage, words in ({"format": 2}, "newer Velha"), ({"values": {}}, "damaged"):
        (referee.out / "spsa.json").write_text(json.dumps(finished | damage))
        assert words in referee(*run, status=1).stderr


@pytest.mark.slow
def test_a_run_is_not_resumed_with_a_changed_engine(referee):
    engine, source = Path("toy.py"), Path(tunable.__file__).read_text()
    engine.write_text(f"open('starts.txt', 'a').write('x')\n{source}")
    run = ["spsa", shlex.join([sys.executable, "toy.py"]), "--game", "classic", "--vary", "Aim"]
    for games in 2, 4:  # the file that it writes is no change
        referee(*run, "--games", games)
    engine.write_text(engine.read_text() + "\n")
    said = referee(*run, "--games", 6, status=1).stderr
    assert "has changed since it played: toy.py" in said and "--option Aim=" in said
    assert state(referee)["played"] == 4


@pytest.mark.slow
@pytest.mark.parametrize("ending", ["terminate", "kill"])
def test_no_worker_or_engine_outlives_the_tuner(referee, ending):
    with referee.started(*TOY, "--vary", "Aim", "--concurrency", 2) as process:
        wait_until(lambda: (referee.out / "spsa.json").exists() and state(referee)["played"])
        children = psutil.Process(process.pid).children(recursive=True)
        getattr(process, ending)()
        assert "Traceback" not in process.communicate()[0]
        assert len(children) >= 4
        wait_until(lambda: not any(map(is_alive, children)))


@pytest.mark.slow
def test_a_forfeit_is_a_loss(referee):
    run = [*TOY, "--vary", "Aim", "--games", 4, "--option", "CrashAbove=30"]
    assert "counted as losses: 4" in referee(*run).stderr
    assert state(referee)["values"]["Aim"] < 30 and "too bold" in referee.text("last-fault.txt")


@pytest.mark.slow
def test_an_engine_that_always_forfeits_stops_the_run(referee):
    run = [*TOY, "--vary", "Aim", "--option", "CrashAbove=1"]
    assert "forfeits every game" in referee(*run, status=1).stderr


@pytest.mark.slow
def test_an_unknown_option_leaves_no_folder(referee):
    assert "did you mean Calm" in referee(*TOY, "--vary", "Calmm", status=2).stderr
    assert not referee.out.exists()


@pytest.mark.slow
def test_our_engine_starts_from_the_values_of_the_board(referee):
    board = ["--game", "classic", "--nodes", 100, "--games", 2]
    referee("spsa", "velha-engine --tunable", "--vary", "move_cost", *board)
    assert state(referee)["variables"][0]["start"] == LINEAR_PARAMETERS["move_cost"]
