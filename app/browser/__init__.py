"""Thin adapters over the browser: the DOM, storage, workers, audio and files."""
