"""What ends an event early. Nothing that an entrant does is among it: that is a forfeit."""

import click


class InputError(click.ClickException):
    """The command line, or a file that it names, asks for what cannot be done."""

    exit_code = 2


class Failure(click.ClickException):
    """The folder, the machine or the cluster does not let the event go on."""
