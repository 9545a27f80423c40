"""A game and its rules: moves, clocks, results. No browser, and time is passed in."""
