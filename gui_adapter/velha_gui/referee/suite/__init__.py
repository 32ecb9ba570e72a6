"""`velha-referee suite`: a file of positions put to an engine, for correctness, nodes and time."""

from velha_gui.referee.suite.cli import suite

__all__ = ["suite"]
