"""`velha-referee check`: what an author runs before handing an engine in."""
