"""The folder that `enter` writes: the class file, `entries.json` and `checks.json`."""
