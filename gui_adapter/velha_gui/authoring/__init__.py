"""Tools for the author of an engine."""
