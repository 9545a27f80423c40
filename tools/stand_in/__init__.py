"""Stand-ins for Lichess and Chess.com, so that no test contacts a real host."""
