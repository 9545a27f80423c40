"""Saves: versioned records in a key-value store. docs/developers/save-format.md describes them."""
