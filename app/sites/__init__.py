"""Lichess and Chess.com. Nothing here is called until the person asks for it."""
