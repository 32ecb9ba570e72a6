"""The version, kept in code because reading a package's metadata would slow an engine's start."""

VERSION = "0.2.0"
