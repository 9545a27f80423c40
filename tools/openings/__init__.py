"""Generators for the opening table and the opening names."""
