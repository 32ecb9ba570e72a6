"""Checking a proof: with the plain rules, and an engine for its leaves."""
