"""velha-play: `velha_gui.game` in a terminal."""
