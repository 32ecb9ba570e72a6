from gui.report.conftest import browser  # noqa: F401
from gui.terminal.conftest import own_surroundings  # noqa: F401
