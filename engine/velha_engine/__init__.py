"""The `velha-engine` command. Internal: other programs talk to it through the protocol."""
