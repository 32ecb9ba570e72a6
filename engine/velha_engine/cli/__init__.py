"""The `velha-engine` command and its subcommands: options in, one call, text out."""

import os
import sys

from velha_engine.player import VelhaPlayer
from velha_protocol.server import Server


def main(prog_name: str = "velha-engine") -> None:
    """Engines are started often and under a clock, so click is loaded only if it has work."""
    if sys.argv[1:] or "_VELHA_ENGINE_COMPLETE" in os.environ:
        from velha_engine.cli.commands import velha_engine

        velha_engine(prog_name=prog_name)
    else:
        Server(VelhaPlayer()).run()
