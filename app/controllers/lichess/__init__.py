"""Finding, playing and watching games on Lichess."""
