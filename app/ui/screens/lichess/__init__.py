"""Signing in to Lichess, finding a game, playing it, and watching others."""
