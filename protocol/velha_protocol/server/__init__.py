"""Being an engine: the loop that speaks the protocol for a `Player`."""

from velha_protocol.server.loop import Server
from velha_protocol.server.player import Player, Report, StopSignal
