"""Profiles and their backups."""
