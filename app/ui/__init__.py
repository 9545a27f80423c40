"""The interface: one module a screen or panel."""
