"""Matches between engines: `game` plays one, `match` keeps the score, `players` supplies the moves."""
