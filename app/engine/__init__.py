"""The Kibitz engine.

`core` and all that it imports are compiled into one module by tools/compile, so they keep to a
subset of Python that docs/developers/engine.md describes.
`thinking`, `budget` and `notation` stay interpreted.
"""
