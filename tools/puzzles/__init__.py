"""The puzzle miner: `mine` finds lines, `fit` learns what makes one hard, `publish` writes the set."""
