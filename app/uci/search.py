"""The released path of app/uci/interface.py. Nothing in the app imports it."""

from app.uci.interface import Engine, EngineError, Limit, Line, Options, SearchResult

__all__ = ["Engine", "EngineError", "Limit", "Line", "Options", "SearchResult"]
