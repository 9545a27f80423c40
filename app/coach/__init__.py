"""A player's habits, and the plan for today."""
