"""Puzzles, drills on one’s own mistakes and progress. docs/players/training.md describes them."""
