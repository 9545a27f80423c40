"""Today, Puzzles and Progress."""
