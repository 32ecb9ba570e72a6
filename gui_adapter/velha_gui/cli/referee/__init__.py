"""`velha-referee`: a module for each of its commands."""
