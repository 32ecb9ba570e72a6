"""Which evaluation a board gets: a network if there is one for it, else the general one."""

from typing import TYPE_CHECKING, TypeAlias

if TYPE_CHECKING:
    from velha_engine.kernel.root import Root

GENERAL_WEIGHTS = (
    *(42, 47, 10, 53, 52, 3, 20, 19, 3, 8, 7, 2, 1, 1, 1),
    *(182, 111, 166, 140, 85, 74, -45, 106, 184, 24, 37, 201),
    532,
    20,
)
"""`kernel/general.py` says what each is for. `velha-engine tune` fits them."""

Evaluation: TypeAlias = tuple[int, ...] | memoryview
"""The general evaluation's weights, or a network's."""


def install(evaluation: Evaluation, root: "Root") -> None:
    if isinstance(evaluation, tuple):
        root.worker.use_general(evaluation)
    else:
        root.worker.use_network(evaluation)
