"""The calls that the page makes. A function in a module's `CALLS` is served at `/api/NAME`."""
