"""Compiles app/engine: `translate` turns typed Python into Cython, and `toolchain` turns that into code."""

from tools.compile.package import engine_files

__all__ = ["engine_files"]
