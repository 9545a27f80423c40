"""The SVG board: draws a position, reports moves, knows no game."""
