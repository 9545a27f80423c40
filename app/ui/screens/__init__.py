"""One module or package a screen. None imports another."""
