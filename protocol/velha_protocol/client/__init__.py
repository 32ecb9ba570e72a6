"""Driving an engine, which may hang, crash or say anything."""

from velha_protocol.client.command import resolve_command, split_command
from velha_protocol.client.connection import FLUSH_ADVICE, describe_exit
from velha_protocol.client.engine import Protocol
