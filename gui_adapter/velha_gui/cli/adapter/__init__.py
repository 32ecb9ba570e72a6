"""`velha-adapter`."""
