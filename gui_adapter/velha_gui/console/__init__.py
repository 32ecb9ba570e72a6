"""velha-adapter: a console program that plays against a person, as an engine."""

DIALOGUE_OPTION = "ConsoleDialogue"
DIALOGUE_PREFIX = "console "
"""With that option set, each line of the dialogue is an `info string` that begins so."""
