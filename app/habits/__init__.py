"""A player's habits, and the plan for today. See docs/developers/habits.md."""
