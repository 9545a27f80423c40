"""The layers that app/board.py stacks into a board."""
