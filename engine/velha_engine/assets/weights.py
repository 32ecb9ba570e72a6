"""The weights of the linear evaluation, which serves every board that has no network."""

Weights = tuple[int, ...] | memoryview
"""The linear evaluation's, or a network's."""

LINEAR_WEIGHTS = (
    *(42, 47, 10, 53, 52, 3, 20, 19, 3, 8, 7, 2, 1, 1, 1),
    *(182, 111, 166, 140, 85, 74, -45, 106, 184, 24, 37, 201),
    532,
    20,
)
"""`kernel/eval/linear.py` says what each is for. `velha-engine tune` fits them."""
