"""Has an engine write a leaf's certificate, and checks it as it arrives."""

from importlib.util import find_spec
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

import psutil

from velha_protocol import Engine, EngineProtocolError, Info, Position

IS_COMPILED = find_spec("velha_gui.proofs._checker") is not None

if TYPE_CHECKING or not IS_COMPILED:
    from velha_gui.proofs.checker import CertificateError, Checker
else:
    from velha_gui.proofs._checker import CertificateError, Checker

_checkers: WeakKeyDictionary[Engine, Checker] = WeakKeyDictionary()
"""An engine's certificate may build on the lemmas of its earlier ones."""


def certify(engine: Engine, leaf: Position, must_win: bool, timeout: float) -> Info:
    """The leaf is certified, unless the result has a `pv`: the engine's move against the claim.

    Raises an `EngineError` if the certificate is wrong or missing.
    """
    if engine not in _checkers:
        _checkers[engine] = Checker(leaf.game, psutil.virtual_memory().available // 2)
    checker = _checkers[engine]
    try:
        info = engine.certify(leaf, "loss" if must_win else "draw", checker.check, timeout)
        if not info.pv:
            checker.conclude(leaf, must_win)
    except CertificateError as error:
        raise EngineProtocolError(f"its certificate fails: {error}") from None
    return info
