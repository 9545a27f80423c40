"""Which Python files ship, and which of their imports the snapshot holds."""

import ast
import importlib.util
import sys
from collections.abc import Iterable, Mapping
from pathlib import Path

from tools.build import archives
from tools.node import PYODIDE
from tools.paths import APP

PACKAGES = ("chess", "fsrs", "segno", "typing_extensions")

# What PyScript and Pyodide import while they start.
_RUNTIME_IMPORTS = {"asyncio", "base64", "html", "inspect", "json", "pathlib", "random", "zipfile"}

# Large parts that a chess app cannot want. Everything else stays importable.
_UNUSED = (
    "_pydecimal", "_pydatetime", "_pyio", "_pyrepl", "chess/chesstb", "chess/gaviota", "chess/syzygy",
    "curses", "dbm", "doctest", "fsrs/optimizer", "ftplib", "imaplib", "logging/handlers", "mailbox",
    "multiprocessing", "optparse", "pdb", "pickletools", "pydoc", "smtplib", "sqlite3", "unittest",
    "wsgiref", "xml/dom", "xmlrpc",
)  # fmt: skip


def _sources(package: Path) -> dict[str, bytes]:
    paths = package.rglob("*.py") if package.is_dir() else [package]
    return {path.relative_to(package.parent).as_posix(): path.read_bytes() for path in paths}


def app_files() -> dict[str, bytes]:
    """The app without its engine, which only the worker loads."""
    return {name: text for name, text in _sources(APP).items() if not name.startswith("app/engine/")}


def library_files() -> dict[str, bytes]:
    """Pyodide's standard library and the third-party packages."""
    files = archives.unpack((PYODIDE / "python_stdlib.zip").read_bytes())
    for name in PACKAGES:
        spec = importlib.util.find_spec(name)
        if spec is None or spec.origin is None:
            sys.exit(f"The package {name} is missing. Delete .venv/ and build again.")
        origin = Path(spec.origin)
        files |= _sources(origin.parent if spec.submodule_search_locations else origin)
    return files


def trimmed(library: Mapping[str, bytes], in_snapshot: Iterable[str]) -> dict[str, bytes]:
    skipped = set(in_snapshot)
    return {
        name: text for name, text in library.items() if name not in skipped and not name.startswith(_UNUSED)
    }


def library_imports(sources: Iterable[bytes]) -> set[str]:
    """The standard and python-chess modules that the sources import at their top."""
    names = set(_RUNTIME_IMPORTS)
    for source in sources:
        for statement in ast.parse(source).body:
            if isinstance(statement, ast.Import):
                names.update(alias.name for alias in statement.names)
            elif isinstance(statement, ast.ImportFrom) and statement.module and not statement.level:
                names.add(statement.module)
    return {name for name in names if name.split(".")[0] in {*sys.stdlib_module_names, "chess"}}
