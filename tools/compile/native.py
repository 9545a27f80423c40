"""The same engine compiled for this machine, for tools that play or search a great deal.

`python -m tools.compile.native MODULE ARGUMENTS` runs a module's `main` with that core in place.
"""

import functools
import importlib
import importlib.util
import subprocess
import sys
from collections.abc import Callable

from tools.compile.package import compiled_core
from tools.compile.toolchain import CompileError, compile_for_host

Main = Callable[[list[str]], int | None]

_CORE = "app.engine.core"


def native_command(module: str) -> list[str]:
    return [sys.executable, "-m", "tools.compile.native", module]


def natively(main: Main) -> Main:
    """Make a tool's `main` run in a process with the compiled core, which must load before any import."""

    @functools.wraps(main)
    def launch(arguments: list[str]) -> int | None:
        return subprocess.call([*native_command(main.__module__), *arguments])

    return launch


def _load_core() -> None:
    try:
        library = compiled_core(sys.implementation.cache_tag or "host", compile_for_host)
    except CompileError as error:
        print(f"Warning: the engine will run interpreted, and far slower, because {error}.", file=sys.stderr)
        return
    specification = importlib.util.spec_from_file_location(_CORE, library)
    assert specification is not None and specification.loader is not None
    sys.modules[_CORE] = importlib.util.module_from_spec(specification)
    specification.loader.exec_module(sys.modules[_CORE])


if __name__ == "__main__":
    _load_core()
    entry = importlib.import_module(sys.argv[1]).main
    sys.exit(getattr(entry, "__wrapped__", entry)(sys.argv[2:]))
