"""What people play. It needs the engine, so the page asks the worker instead: `UciEngine.move_odds`."""

from app.human.model import move_odds

__all__ = ["move_odds"]
