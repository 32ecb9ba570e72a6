"""A game as a front end without a terminal would drive it."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from conversation import PATIENCE
from velha_gui.coach.judge import Judge
from velha_gui.coach.review.judging import judge_game
from velha_gui.game import announcements
from velha_gui.game.engines import EnginePool, Lease
from velha_gui.game.index import FINISHED, UNFINISHED
from velha_gui.game.session import Session
from velha_gui.game.setup import PlayOptions, assign_players, find_game
from velha_gui.game.state import Computer, GameState
from velha_gui.game.storage import Autosave, saved_games
from velha_gui.game.strength import Strength
from velha_gui.game.wording import Wording
from velha_gui.language import Language, Refusal
from velha_protocol import Color, Move, Position, read_records


@pytest.fixture
def lease():
    with EnginePool() as engines, Lease(engines) as lease:
        yield lease


@pytest.fixture
def start(lease):
    def start(game="n=4", **strength):
        seats = {Color.WHITE: None, Color.BLACK: Computer(strength=Strength(**strength))}
        state = GameState(Position(game), seats)
        return Session(lease, state, None, Autosave())

    return start


def test_a_game_is_played_taken_back_saved_and_reviewed(start, lease):
    session = start(strategy="first", depth=0)
    for _ in range(3):
        assert session.computer_search() is None
        session.play(Move(4, 4))
        session.play_result(session.computer_search().run())
    judge = Judge.open(lease)
    assert judge.hint(session.state.position).move == Move(4, 4)
    session.undo()
    assert find_game(PlayOptions(resume=True), Language()).state.position == session.state.position
    session.resign()
    words = Wording(session.state, Language())
    assert announcements.result(words) == ["White resigned.", "The computer (Black) wins."]
    session.undo()
    session.resign()
    (finished,) = saved_games(FINISHED)
    loaded = find_game(PlayOptions(file=finished), Language()).state
    assign_players(loaded, PlayOptions())
    assert loaded.rematch().seats[Color.WHITE] == session.state.opponent
    judgements = judge_game(judge, session.state.position, 0)
    assert [judgement.played.move for judgement in judgements] == [Move(1, 1), Move(4, 4)] * 2


def test_a_game_is_described_in_any_language(start):
    session = start(preset="easy")
    with pytest.raises(Refusal) as caught:
        session.undo()
    portuguese, english = (Language(code).explain(caught.value) for code in ("pt", "en"))
    assert portuguese != english == "There is no move to take back."
    session.start_opponents()
    assert Wording(session.state, Language("pt")).player(Color.BLACK).endswith("(fácil)")


@pytest.mark.parametrize(
    ("game", "given", "expected"),
    [
        ("n=4", {}, {"skill": 3}),
        ("classic", {}, {"depth": 4}),
        ("n=4", {"strategy": "first"}, {"strategy": "first", "depth": 0}),
        ("classic", {"preset": "hard"}, {"level": "hard"}),
    ],
)
def test_what_nobody_is_asked_suits_a_newcomer_and_is_stored(game, given, expected):
    state = GameState(Position(game), {})
    assign_players(state, PlayOptions(strengths=(Strength(**given),)))
    computer = {"command": "velha-engine", "protocol": "auto", **expected}
    assert state.record().extra["seats"] == {"white": None, "black": computer}
    assert GameState.from_record(state.record()).seats == state.seats


def test_a_search_on_another_thread_can_be_stopped(start):
    session = start(game="n=6", depth=100)
    session.play(Move(1, 1))
    search = session.computer_search()
    with ThreadPoolExecutor() as pool:
        answer = pool.submit(search.run)
        search.stop()
        session.play_result(answer.result(PATIENCE))
    assert len(session.state.position.moves) == 2


def test_it_loads_nothing_of_a_terminal():
    program = """
import sys, velha_gui.coach.analysis, velha_gui.game.session, velha_gui.game.setup
print(*sys.modules)
"""
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert "velha_gui.game.engines" in loaded
    assert not {"rich", "click", "prompt_toolkit", "starlette"} & set(loaded)


def test_a_game_that_is_open_in_two_windows_goes_on_in_two_files(start):
    session = start(preset="easy")
    session.play(Move(1, 1))
    (path,) = saved_games(UNFINISHED)
    other = Autosave(path)
    session.play(Move(2, 2))
    assert saved_games(UNFINISHED) == [path]
    other.update(GameState(Position("n=4", "1,1 3,3"), {}).record())
    assert {next(read_records(each)).moves[1] for each in saved_games(UNFINISHED)} == {
        (2, 2),
        (3, 3),
    }


@pytest.mark.parametrize(
    ("skill", "loser", "next_skill"),
    [(7, Color.BLACK, 8), (7, Color.WHITE, 6), (1, Color.WHITE, 1), (20, Color.BLACK, 20)],
)
def test_the_next_step_of_the_ladder(start, skill, loser, next_skill):
    state = start(skill=skill).state
    assert state.next_skill is None
    state.loser = loser
    assert GameState.from_record(state.record()).next_skill == next_skill
    assert state.rematch(next_skill).seats[Color.WHITE].strength == Strength(skill=next_skill)
