"""Which evaluation a board gets: a network if there is one for it, else the general one."""

from typing import TYPE_CHECKING, TypeAlias

if TYPE_CHECKING:
    from velha_engine.kernel.root import Root

GENERAL_WEIGHTS = (
    *(60, 60, 10, 30, 30, 10, 12, 12, 4, 4, 4, 2, 1, 1, 1),
    *(40, 300, 60, 160, 20, 120, 20, 60, 10, 60, 20, 40),
    300,
    10,
)
"""`kernel/general.py` says what each is for. `velha-engine tune` fits them."""

Evaluation: TypeAlias = tuple[int, ...] | memoryview
"""The general evaluation's weights, or a network's."""


def install(evaluation: Evaluation, root: "Root") -> None:
    if isinstance(evaluation, tuple):
        root.worker.use_general(evaluation)
    else:
        root.worker.use_network(evaluation)
