"""`velha-play`."""
