"""The interface: views of the controllers."""
