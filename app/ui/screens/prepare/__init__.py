"""Preparing for an opponent."""
