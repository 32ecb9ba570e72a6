"""Two boards with the same methods: one for up to 64 cells, and one for any size."""
