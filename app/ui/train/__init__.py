"""The Puzzles and Progress screens, and what training adds to the other screens."""
