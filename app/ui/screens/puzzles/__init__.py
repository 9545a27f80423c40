"""The Puzzles screen."""
