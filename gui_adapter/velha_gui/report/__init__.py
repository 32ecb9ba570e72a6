"""`velha-referee report`: the results again, and as a spreadsheet, PGN and a page. Internal."""
