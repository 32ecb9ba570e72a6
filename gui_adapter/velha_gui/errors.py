"""Errors that end a command with a message. An entrant's fault is a forfeit, not an error."""

import click


class InputError(click.ClickException):
    """The command line, or a file that it names, is wrong or asks for something impossible."""

    exit_code = 2


class Failure(click.ClickException):
    """The input was right, but a file, a program or the cluster stopped the work."""
