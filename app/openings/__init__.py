"""Opening names, and what was played in a position."""
