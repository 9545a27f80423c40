"""Lessons and openings."""
