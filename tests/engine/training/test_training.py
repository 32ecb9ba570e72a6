"""The commands that make the network, the weights and the book, on a tiny scale."""

import os
import subprocess
import sys

import numpy as np
import pytest

from conversation import ENGINE, piped
from velha_engine.assets.network_file import read_network
from velha_engine.assets.registry import LINEAR_WEIGHTS, shipped
from velha_engine.search.book import Book
from velha_engine.search.threads import Threads
from velha_engine.training.selfplay import Batch, play_batch
from velha_protocol import Game, Position

TINY = ["--games", "12", "--nodes", "50", "--passes", "3"]


@pytest.fixture
def torch():
    return __import__("torch") if os.environ.get("CI") else pytest.importorskip("torch")


def run(*arguments):
    return subprocess.run([*ENGINE, *map(str, arguments)], capture_output=True, text=True)


def in_process(*arguments):
    """PyTorch takes seconds to import, so most runs share this process."""
    from click.testing import CliRunner

    from velha_engine.cli import train

    return CliRunner().invoke(getattr(train, arguments[0]), list(map(str, arguments[1:])))


def test_a_resumed_run_makes_the_same_network_and_the_engine_plays_with_it(torch, tmp_path):
    whole, resumed = tmp_path / "whole", tmp_path / "resumed"
    done = run("train", whole, "--n", 5, "--generations", 2, *TINY)
    assert (done.returncode, done.stdout.strip()) == (0, str(whole / "002" / "network"))
    for generations in (1, 2, 2):
        (resumed / "002" / "network").unlink(missing_ok=True)
        again = in_process("train", resumed, "--n", 5, "--generations", generations, *TINY)
        assert again.exit_code == 0
    assert (resumed / "002" / "network").read_bytes() == (whole / "002" / "network").read_bytes()
    script = "newgame n=5\nposition moves (1,1) (2,2) (5,5)\neval\n"
    learned = piped(f"setoption name Network value {whole / '002' / 'network'}\n{script}")
    assert learned != piped(script)
    assert not learned[0].startswith("error")


def test_a_folder_of_another_run_is_refused(torch, tmp_path):
    assert (
        in_process("train", tmp_path, "--game", "classic", "--generations", 1, *TINY).exit_code == 0
    )
    refused = in_process("train", tmp_path, "--game", "classic", "--seed", 5)
    assert refused.exit_code == 1
    assert "seed 0, not 5" in refused.output


def test_a_run_improves_on_the_network_that_it_starts_from(torch, tmp_path):
    command = ["train", tmp_path, "--generations", 1, *TINY, "--rate", 1e-6]
    assert in_process(*command, "--start", "default").exit_code == 0
    start = shipped(Game()).network
    assert read_network(tmp_path / "001" / "network") == read_network(start)  # at this rate
    assert "holds a run with another --start" in in_process(*command).output
    assert "not for" in in_process(*command, "--start", start, "--n", 3).output
    assert "no network is shipped" in in_process(*command, "--start", "default", "--n", 3).output


@pytest.mark.parametrize(
    "spoil",
    [
        lambda good: good[:5000],
        lambda good: b"j",
        lambda good: good[:9000] + bytes(99) + good[9099:],
    ],
    ids=["cut", "text", "changed"],
)
def test_a_damaged_model_is_named(torch, tmp_path, spoil):
    command = ["train", tmp_path, "--game", "classic", *TINY, "--generations"]
    in_process(*command, 1)
    model = tmp_path / "001" / "model.pt"
    model.write_bytes(spoil(model.read_bytes()))
    assert f"{model} is missing or damaged" in in_process(*command, 2).output
    (tmp_path / "001" / "network").unlink()
    assert in_process(*command, 2).exit_code == 0


@pytest.mark.parametrize("game", ["n=4", "n=5"])
def test_the_kernel_computes_what_the_model_does(torch, game):
    import numpy as np

    from velha_engine.training.dataset import Dataset
    from velha_engine.training.model import Model

    game = Game.parse(game)
    dataset = Dataset(game, play_batch(Batch(game, LINEAR_WEIGHTS, "1", 3, 50)))
    torch.manual_seed(1)
    model = Model(dataset.feature_count, game.cells)
    model.rows.data = (model.rows.data * 255).round() / 255
    minibatch = dataset.draw(10, np.random.default_rng(1))
    scores, moves = model(minibatch.sums(model.rows), minibatch)
    root = Threads(game, memoryview(model.quantised())).root
    first_bead = 341 + 256 * (game.height - 4)
    for index, features in enumerate(
        minibatch.features.tensor_split(minibatch.offsets[1:-1].long())
    ):
        beads = [f - first_bead for f in features.tolist() if 0 <= f - first_bead < 2 * game.cells]
        root.load(*([bead // 2 for bead in beads if bead % 2 == c] for c in (0, 1)))
        assert root.static_eval() == pytest.approx(254 * scores.flatten()[index].item(), abs=8)
        best = minibatch.cells.flatten(0, 1)[index, 0].item() % (game.width * game.length)
        assert root.safe_pegs()[best] == pytest.approx(
            254 * moves.flatten(0, 1)[index, 0].item(), abs=8
        )


@pytest.mark.parametrize("game", ["n=4", "n=6", "connect4"])
def test_a_position_and_its_mirror_image_show_the_same_families(torch, game):
    import numpy as np

    from velha_engine.training.dataset import Dataset
    from velha_engine.training.selfplay import NO_LABEL

    game = Game.parse(game)
    games = play_batch(Batch(game, LINEAR_WEIGHTS, "1", 1, 50))
    labels = np.frombuffer(games.label, np.float32)
    labels = np.where(np.isin(np.arange(len(labels)), (6, 7)), 0.5, NO_LABEL).astype(np.float32)
    dataset = Dataset(game, games._replace(label=labels.tobytes()))
    assert len(dataset.families) == dataset.feature_count
    minibatch = dataset.draw(20, np.random.default_rng(1))
    images = minibatch.features.tensor_split(minibatch.offsets[1:-1].long())[:20]
    assert len({tuple(sorted(image.tolist())) for image in images}) > 1
    assert len({tuple(sorted(dataset.families[image].tolist())) for image in images}) == 1


def test_what_one_feature_learns_reaches_its_family_and_no_other(torch):
    from velha_engine.training.families import FamilyRows

    weights = torch.tensor([[1.0], [3.0], [5.0]])
    rows = FamilyRows(weights, torch.tensor([0, 0, 1]))
    rows.own.grad[0] = 1
    rows.share_gradients()
    torch.optim.SGD([rows.own, rows.shared], 1).step()
    rows.update_rows()
    assert weights.tolist() == [[-1], [2], [5]]


def test_labels_take_their_share_from_the_linear_evaluation(torch):
    import numpy as np

    from velha_engine.training.dataset import Dataset

    game = Game.parse("n=5")
    games = play_batch(Batch(game, LINEAR_WEIGHTS, "1", 4, 50))
    plain, half, linear = (
        Dataset(game, games, share).draw(2000, np.random.default_rng(1)).labels
        for share in (0, 0.5, 1)
    )
    assert not torch.allclose(plain, linear)
    assert torch.allclose(half, (plain + linear) / 2)
    for side in range(2):  # both are for the side to move
        assert torch.corrcoef(torch.stack([plain[side], linear[side]]))[0, 1] > 0.3


def test_tuning_prints_new_weights(torch):
    done = in_process("tune", "--game", "connect4", "--rounds", 1, "--games", 10, "--nodes", 50)
    weights = tuple(map(int, done.output.splitlines()[-1].strip("()").split(",")))
    assert len(weights) == len(LINEAR_WEIGHTS)
    assert weights != LINEAR_WEIGHTS


def test_a_book_covers_every_reply_and_resumes(tmp_path):
    path = tmp_path / "small.book"
    for plies in (1, 2):
        assert in_process("book", path, "--plies", plies, "--nodes", 2000).exit_code == 0
    book = Book(path.read_text())
    (damaged := tmp_path / "damaged.book").write_text(path.read_text().replace("(", "[", 1))
    assert f"cannot use {damaged}" in in_process("book", damaged).output
    assert len(path.read_text().splitlines()) == 1 + 1 + 3  # a corner, an edge or the middle
    assert all(book.find(Position("n=4", [move])).moves for move in Position("n=4").legal_moves())


def test_self_play_needs_no_torch_and_writes_the_arrays_that_the_manual_describes(tmp_path):
    program = "import sys; sys.modules['torch'] = None; from velha_engine.cli import main; main()"
    command = [sys.executable, "-c", program, "selfplay", tmp_path, "--nodes", "20"]
    for games in 2, 5:  # a short batch is played again in full
        done = subprocess.run([*command, f"--games={games}"], capture_output=True, text=True)
        assert done.stdout == f"{tmp_path / '001'}\n", done.stderr
    with np.load(tmp_path / "001" / "00001.npz") as file:
        arrays = dict(file)
    types = {name: array.dtype.name for name, array in arrays.items()}
    assert types == {"played": "uint8", "best": "uint8", "ply": "int16", "label": "float32"}
    assert np.count_nonzero(arrays["ply"] == 0) == 5
    position = Position()
    for played, best, ply, label in zip(*arrays.values(), strict=True):
        position = position if ply else Position()
        assert ply == len(position.moves)
        assert label == -1 or (
            0 <= label <= 1 and (best % 4 + 1, best // 4 + 1) in position.legal_moves()
        )
        position.push((played % 4 + 1, played // 4 + 1))


@pytest.mark.slow
def test_training_takes_the_games_of_self_play_for_its_own(torch, tmp_path):
    assert in_process("selfplay", tmp_path / "a", *TINY[:4]).exit_code == 0
    [games] = (tmp_path / "a").glob("001/*.npz")
    written = games.stat().st_mtime_ns
    for folder in "a", "b":
        assert in_process("train", tmp_path / folder, *TINY, "--generations=1").exit_code == 0
    assert games.stat().st_mtime_ns == written
    assert (tmp_path / "a/001/network").read_bytes() == (tmp_path / "b/001/network").read_bytes()
