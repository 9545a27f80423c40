"""The released path of app/core/tasks.py. Nothing in the app imports it."""

from app.core.tasks import call, spawn

__all__ = ["call", "spawn"]
