"""What goes on while other screens are open."""
