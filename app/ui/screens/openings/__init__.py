"""The Openings screen, and the opening's name on other screens."""
