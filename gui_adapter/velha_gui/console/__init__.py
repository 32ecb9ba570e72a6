"""Programs that play against a person at a console, and the adapter that makes them engines."""

DIALOGUE_OPTION = "ConsoleDialogue"
"""With this option set, the adapter sends two more kinds of `info string`."""
DIALOGUE_PREFIX = "console "
"""Comes before each line that is typed to the program or printed by it."""
FAULT_PREFIX = "fault "
"""Comes before the code of the fault that ends the game."""
ADAPTER_FAILED = 71
"""The adapter's exit status when it, or the machine, has failed. The program's fault gives 1."""
SANDBOX_FAILED = 125
"""The exit status of a sandbox that could not start its program. The adapter passes it on."""
