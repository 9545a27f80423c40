"""Tables of endings."""
