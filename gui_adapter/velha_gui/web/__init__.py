"""`velha-play --web`: a server on this computer, and the page that it serves.

All of it is internal, the routes too. The server keeps no game in memory: each call reads the
library and writes it, so neither a reload nor a restart can lose a move.
"""
