"""`velha-referee`: matches and championships that no entrant can stop. Internal.

What to play     cli, options and toml_file read the settings, which make an event: its entrants
                 (names, adapted), their limits and the openings
Which games      schedule, swiss
Running them     director, with the folder and its manifest, progress and display
Where            venue: here, or on workers; admission meets each entrant first
One game         game, between two players from the pool; usage measures them, dialogue logs them
Other commands   check/, suite/
"""
