"""Puzzles, drills on one’s own mistakes, ratings and progress. docs/training.md describes them."""
