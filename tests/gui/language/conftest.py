from gui.play.conftest import own_surroundings  # noqa: F401
