"""velha-adapter: a console program that plays against a person, as an engine."""
