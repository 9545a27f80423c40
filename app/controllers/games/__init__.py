"""Bringing games, and reviewing them."""
