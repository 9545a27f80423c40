"""The path of courses, and one lesson."""
