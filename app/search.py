"""The released path of app/core/text_search.py. Nothing in the app imports it."""

from app.core.text_search import search, searchable

__all__ = ["search", "searchable"]
