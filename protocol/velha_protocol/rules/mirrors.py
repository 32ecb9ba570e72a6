"""A board's mirror images, for the files that list only one of them."""

from collections.abc import Iterator
from functools import lru_cache

from velha_protocol.rules.geometry import pegs, symmetries
from velha_protocol.rules.notation import Move
from velha_protocol.rules.settings import Game

Mirror = dict[Move, Move]


def mirrored_fens(game: Game, fen: str) -> Iterator[tuple[str, Mirror]]:
    """Each image of a board, the board itself first, with a map from its pegs to the board's."""
    words = fen.replace("/", ",").split(",")
    template, mirrors = _layout(game)
    for mirror, sources in mirrors:
        yield template.format(*[words[source] for source in sources]), mirror


def canonical_fen(game: Game, fen: str) -> str:
    """The one name that a board shares with all its images."""
    return min(image for image, _ in mirrored_fens(game, fen))


@lru_cache(maxsize=16)
def _layout(game: Game) -> tuple[str, list[tuple[Mirror, list[int]]]]:
    """A fen with `{}` for each peg; and for each symmetry, the pegs that fill it, by index."""
    number = {peg: index for index, peg in enumerate(pegs(game))}
    mirrors = [(mirror, [number[mirror[peg]] for peg in number]) for mirror in symmetries(game)]
    return "/".join([",".join(["{}"] * game.width)] * game.length), mirrors
