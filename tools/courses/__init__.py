"""The built-in courses: packing them for the page, and checking them."""
