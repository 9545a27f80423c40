"""Courses and the repertoire. See docs/developers/courses.md."""
