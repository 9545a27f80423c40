"""Checking the real Lichess and Chess.com against what the clients assume."""
