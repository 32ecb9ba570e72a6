"""The PettingZoo environment, under PettingZoo's own tests and against the rules."""

import subprocess
import sys

import pytest

import needs
from velha_protocol import IllegalMoveError

pytestmark = [needs.library("pettingzoo"), pytest.mark.filterwarnings("ignore:.* all zeros")]


@pytest.fixture
def make():
    from velha_protocol.environment import Environment

    made = []
    yield lambda *game, **keywords: made.append(Environment(*game, **keywords)) or made[-1]
    for each in made:
        each.close()


def play_first_pegs(env, seed):
    """The reward that each agent is left with."""
    env.reset(seed)
    rewards = {}
    for agent in env.agent_iter():
        seen, rewards[agent], is_over, _, _ = env.last()
        env.step(None if is_over else seen["action_mask"].argmax())
    return rewards


@pytest.mark.parametrize(
    ("game", "skill"),
    [
        *((game, None) for game in ("classic", "connect4", "width=5 length=2 height=3 k=3")),
        ("n=4", 3),
        pytest.param("n=4", 14, marks=pytest.mark.slow),
        pytest.param("n=8", 1, marks=pytest.mark.slow),
    ],
)
def test_pettingzoos_own_tests(make, game, skill):
    from pettingzoo.test import api_test, seed_test

    env = make(game, skill=skill)
    for space in *env.action_spaces.values(), *env.observation_spaces.values():
        space.seed(1)
    api_test(env)
    seed_test(lambda: make(game, skill=skill))


def test_each_agent_sees_its_own_beads_first(make):
    env = make("width=3 length=2 height=2 k=3")
    env.reset()
    for action in 5, 5, 1:
        env.step(action)
    assert env.position.moves == [(3, 2), (3, 2), (2, 1)]
    white, black = map(env.observe, env.agents)
    assert list(zip(*white["observation"].nonzero(), strict=True)) == [
        (0, 1, 0),
        (1, 2, 0),
        (1, 2, 3),
    ]
    assert (black["observation"] == white["observation"][:, :, [2, 3, 0, 1]]).all()
    assert black["action_mask"].tolist() == [1, 1, 1, 1, 1, 0]
    assert not white["action_mask"].any()
    for action in 5, 6, -1, None:
        with pytest.raises(IllegalMoveError):
            env.step(action)
    assert env.agent_selection == "player_1"


def test_the_winner_gets_one_and_the_loser_minus_one(make):
    assert play_first_pegs(make("classic"), 0) == {"player_0": 1, "player_1": -1}
    assert play_first_pegs(make("width=2 length=1 height=1 k=2"), 0) == {
        "player_0": 0,
        "player_1": 0,
    }
    assert play_first_pegs(make("n=1", skill=1, color="black"), 0) == {"player_0": -1}


def test_a_seed_decides_the_colour_and_the_ladders_moves(make):
    env, games = make(skill=2), []
    for seed in *range(6), 0:
        [reward] = play_first_pegs(env, seed).values()
        games.append((reward, env.position.winner, *env.position.moves))
    assert len(set(games)) == 6 and games[0] == games[-1]
    colours = {winner if reward > 0 else winner.other for reward, winner, *_ in games}
    assert len(colours) == 2


@pytest.mark.parametrize(
    "keywords", [{"skill": 0}, {"skill": 21}, {"color": "black"}, {"render_mode": "rgb_array"}]
)
def test_a_wrong_keyword_is_named(make, keywords):
    with pytest.raises(ValueError, match=next(iter(keywords))):
        make(**keywords)


def test_without_the_extra_the_error_says_how_to_install_it():
    program = "import sys; sys.modules['gymnasium'] = None; import velha_protocol.environment"
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert 'pip install ".[pettingzoo]"' in done.stderr.splitlines()[-1]
