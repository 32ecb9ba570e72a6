"""`velha-referee check`: what an author runs before handing an engine in."""

from velha_gui.referee.check.cli import check

__all__ = ["check"]
