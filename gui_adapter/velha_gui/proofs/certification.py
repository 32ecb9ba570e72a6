"""Has an engine write a leaf's certificate, and checks it as it arrives."""

from hashlib import sha256
from importlib.util import find_spec
from pathlib import Path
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


def checker_version() -> str:
    return sha256(Path(__file__).with_name("checker.py").read_bytes()).hexdigest()


def certify(engine: Engine, leaf: Position, must_win: bool, timeout: float) -> Info:
    """Raises an `EngineError` if the certificate is wrong or missing."""
    if engine not in _checkers:
        _checkers[engine] = Checker(leaf.game, psutil.virtual_memory().available // 2)
    checker = _checkers[engine]
    try:
        info = engine.certify(leaf, "loss" if must_win else "draw", checker.check, timeout)
        if info.pv:
            answer = f"the engine gave no certificate, but the move {info.pv[0]} for {leaf.turn}"
            raise EngineProtocolError(f"{answer}. To test that defence, leave out --certify")
        checker.conclude(leaf, must_win)
    except CertificateError as error:
        raise EngineProtocolError(f"its certificate was refused: {error}") from None
    return info
