"""The released path of app/core/signals.py. Nothing in the app imports it."""

from app.core.signals import Signal

__all__ = ["Signal"]
