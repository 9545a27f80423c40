"""A reason as data, and its words. The review finds it."""
