"""The Review screen: a game with its grades, its graph, and the reason for every marked move."""
