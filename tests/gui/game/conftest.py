from gui.terminal.conftest import own_surroundings  # noqa: F401
