"""Alpha-beta, and all that one searching thread needs."""
