"""Playing and watching on Lichess, through its Board API. docs/developers/lichess.md describes it."""
