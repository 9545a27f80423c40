"""One profile's games: their index, whose they are, their ratings and their reviews."""
