"""Which Python files ship, and which of their imports the snapshot holds."""

import importlib.util
import sys
from pathlib import Path

from tools.build import archives
from tools.node import PYODIDE
from tools.paths import APP, NODE_MODULES

PACKAGES = ("chess", "fsrs", "segno", "typing_extensions")

SNAPSHOT_MODULES = ("app.wiring", "app.ui.screens.play.screen", "app.browser.snapshot")

# Large parts that a chess app cannot want. Everything else stays importable.
_UNUSED = (
    "_pydatetime", "_pydecimal", "_pyio", "_pyrepl", "argparse", "asyncio/__main__", "asyncio/proactor",
    "asyncio/tools", "asyncio/windows", "bdb", "cProfile", "chess/chesstb", "chess/gaviota", "chess/syzygy",
    "cmd.py", "compileall", "concurrent/futures/process", "configparser", "ctypes", "curses", "dbm",
    "difflib", "doctest", "email/_header_value", "email/contentmanager", "email/headerregistry",
    "email/mime", "fileinput", "fsrs/optimizer", "ftplib", "http/cookie", "http/server", "imaplib",
    "logging/config", "logging/handlers", "mailbox", "modulefinder", "multiprocessing", "optparse", "pdb",
    "pickletools", "plistlib", "poplib", "profile", "pstats", "pyclbr", "pydoc", "pyodide/console",
    "segno/cli", "smtplib", "socketserver", "sqlite3", "symtable", "tabnanny", "tarfile", "timeit",
    "tomllib", "trace.py", "unittest", "wave", "wsgiref", "xml/dom", "xml/etree", "xmlrpc", "zipapp",
)  # fmt: skip
# From here on, these modules talk to processes and read book files.
_UNUSED_ENDS = {"chess/engine.py": b"class MockTransport", "chess/polyglot.py": b"class Entry"}


def _sources(package: Path) -> dict[str, bytes]:
    paths = package.rglob("*.py") if package.is_dir() else [package]
    return {path.relative_to(package.parent).as_posix(): path.read_bytes() for path in paths}


def _installed(name: str) -> Path:
    spec = importlib.util.find_spec(name)
    if spec is None or spec.origin is None:
        sys.exit(f"The package {name} is missing. Delete .venv/ and build again.")
    return Path(spec.origin).parent if spec.submodule_search_locations else Path(spec.origin)


def chardet_files() -> dict[str, bytes]:
    """With its models. It is a payload of its own, loaded for the first file that is not UTF-8."""
    package = _installed("chardet")
    return _sources(package) | {
        f"chardet/models/{path.name}": path.read_bytes() for path in package.glob("models/*.bin")
    }


def app_files() -> dict[str, bytes]:
    """The app without its engine, which only the worker loads."""
    return {name: text for name, text in _sources(APP).items() if not name.startswith("app/engine/")}


def library_files() -> dict[str, bytes]:
    """Pyodide's standard library and the third-party packages."""
    files = archives.unpack((PYODIDE / "python_stdlib.zip").read_bytes())
    files |= _sources(NODE_MODULES / "@pyscript" / "core" / "src" / "stdlib" / "pyscript")
    for name in PACKAGES:
        files |= _sources(_installed(name))
    for name, start in _UNUSED_ENDS.items():
        files[name] = files[name][: files[name].index(start)]
    return {name: text for name, text in files.items() if not name.startswith(_UNUSED)}
