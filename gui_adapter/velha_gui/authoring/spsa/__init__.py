"""`velha-referee spsa`: tuning an engine's numeric options by games against itself."""
