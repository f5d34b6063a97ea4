"""A step's text: its markup, its links, and the computed numbers that it quotes."""
