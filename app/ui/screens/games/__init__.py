"""Lists of games: the profile's library, and the games of an imported file."""
