"""`velha-referee verify`: checks a proof with the plain rules, and an engine for its leaves."""
