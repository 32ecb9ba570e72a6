from gui.play.conftest import own_surroundings  # noqa: F401
from gui.report.conftest import browser  # noqa: F401
