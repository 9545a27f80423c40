"""The engine's files as they are shipped, compiled once for each state of the sources."""

import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from tools.build.cache import digest
from tools.compile.sources import ENGINE, core_modules
from tools.compile.toolchain import CompileError, compile_for_pyodide
from tools.compile.translate import translate
from tools.paths import DATA, ROOT, WORK

WEIGHTS = DATA / "human.bin"  # only the worker reads them, so they travel with the engine
_CACHE = WORK / "engine"


def engine_files() -> dict[str, bytes]:
    """By path from the project's root. Where the core cannot be compiled, warns and gives its sources."""
    try:
        library = compiled_core("pyodide", compile_for_pyodide)
    except CompileError as error:
        print(f"Warning: the engine will run interpreted, and far slower, because {error}.", file=sys.stderr)
        return source_files()
    replaced = {_name(path) for path in core_modules()}
    files = {name: text for name, text in source_files().items() if name not in replaced}
    return {**files, "app/engine/core.abi3.so": library.read_bytes()}


def source_files() -> dict[str, bytes]:
    return {_name(path): path.read_bytes() for path in (*sorted(ENGINE.glob("*.py")), WEIGHTS)}


def compiled_core(target: str, build: Callable[[Path], Path]) -> Path:
    """The library for a target, from the cache if the sources and the tools are unchanged."""
    modules = core_modules()
    tools = [Path(__file__).with_name(name) for name in ("translate.py", "toolchain.py")]
    inputs = [*modules, *tools, ROOT / "requirements-build.txt"]
    library = _CACHE / f"{target}-{digest(*inputs)}.so"
    if not library.exists():
        print(f"Compiling the engine for {target} ...", file=sys.stderr)
        _CACHE.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=_CACHE) as folder:
            pyx = Path(folder) / "core.pyx"
            pyx.write_text(translate(modules.values()), encoding="utf-8")
            build(pyx).replace(library)  # in one step, as another build may be looking
    return library


def _name(path: Path) -> str:
    return path.relative_to(ROOT).as_posix()
