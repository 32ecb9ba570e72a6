"""The commands for the author of an engine."""
