"""The norms that habits are measured against."""
