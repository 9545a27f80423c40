"""A person's finished games on Lichess and Chess.com."""
