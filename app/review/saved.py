"""The released path of app/review/encoding.py. Nothing in the app imports it."""

from app.review.encoding import decode, encode, is_complete

__all__ = ["decode", "encode", "is_complete"]
