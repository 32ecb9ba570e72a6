"""A file of positions put to an engine, for correctness, nodes and time."""
