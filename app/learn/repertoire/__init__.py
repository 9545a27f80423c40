"""What a player means to play in the opening, with each colour."""
