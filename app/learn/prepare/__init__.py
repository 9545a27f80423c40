"""Preparing for an opponent, from the first moves of their games. The games stay out of the library."""
