"""Building a repertoire, and rehearsing it."""
