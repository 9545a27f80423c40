"""Training the model of how people play."""
