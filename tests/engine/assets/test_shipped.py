"""What the engine ships with, and the networks that users give it."""

import pytest

from conversation import piped
from velha_engine.assets.network_file import network_bytes, read_network
from velha_engine.assets.registry import LINEAR_WEIGHTS, default_weights, shipped
from velha_engine.search.book import shipped_book
from velha_protocol import Game, Move, Position

SHIPPED = shipped(Game()).network


def test_a_board_gets_only_what_was_made_for_it():
    assert read_network(SHIPPED).game == Game()
    other = Game.parse("width=4 length=4 height=4 k=3")
    assert default_weights(other) == LINEAR_WEIGHTS
    assert shipped_book(other).find(Position(other)) is None


def test_the_shipped_book_turns_with_the_board():
    def answers(*moves):
        return {*shipped_book(Game()).find(Position("n=4", moves)).moves}

    assert answers(Move(1, 2))
    assert answers(Move(1, 2)) == {Move(5 - y, x) for x, y in answers(Move(2, 4))}


@pytest.mark.parametrize(
    ("settings", "most"),
    [
        ("n=4", 2_000_000),
        ("n=5", 3_000_000),
        ("n=6", 2_000_000),
        ("n=7", 2_000_000),
        ("n=8", 2_000_000),
        ("connect4", 1_000_000),
    ],
)
def test_each_shipped_network_is_small_and_for_its_board(settings, most):
    game = Game.parse(settings)
    assert shipped(game).network.stat().st_size < most
    assert read_network(shipped(game).network).game == game


@pytest.mark.parametrize(
    ("contents", "cause"),
    [
        (lambda good: good[:-2], "checksum"),
        (lambda good: good.replace(b"network 2", b"network 3", 1), "format 3"),
        (lambda good: good.replace(b" 128x", b" 256x", 1), "its shape is 256x16x8"),
        (lambda good: b"\xff\x00" * 500, "not a Velha network"),
        (
            lambda good: network_bytes(Game.parse("n=5"), read_network(SHIPPED).weights),
            "do not fit",
        ),
    ],
)
def test_a_bad_network_is_refused_and_changes_nothing(tmp_path, contents, cause):
    path = tmp_path / "network"
    path.write_bytes(contents(SHIPPED.read_bytes()))
    before, error, after = piped(f"eval\nsetoption name Network value {path}\neval\n")
    assert error.startswith("error")
    assert cause in error
    assert str(path) in error
    assert before == after


def test_a_network_is_refused_for_another_board():
    refusal, network = "error the Network is for n=4, not for n=5", f"Network value {SHIPPED}"
    assert piped(f"setoption name {network}\nnewgame n=5\n") == [refusal]
    late = piped(f"newgame n=5\nsetoption name {network}\neval\ngo depth 0\n")
    assert late == [refusal, refusal, "bestmove none"]
