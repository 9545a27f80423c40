"""A board, and what is played on it by every family of screens: a game, or an exercise."""
