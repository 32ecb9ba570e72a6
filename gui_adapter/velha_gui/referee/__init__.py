"""`velha-referee`: matches and championships that no entrant can stop."""
