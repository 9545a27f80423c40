"""Saves: versioned records in a key-value store. docs/save-format.md describes them."""
