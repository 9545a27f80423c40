"""What each screen does, with no browser. An event becomes a call here, and a view draws the result."""
