"""What Python lacks and C has: machine types, instructions and raw memory."""
