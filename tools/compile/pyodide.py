"""The engine as shipped, in Pyodide under Node."""

import importlib.util
from pathlib import Path

from tools.build import archives
from tools.build.cache import digest, write
from tools.compile.package import engine_files, source_files
from tools.node import NODE, PYODIDE, install_packages
from tools.paths import APP, DATA, ROOT, WORK

_STARTER = Path(__file__).with_name("uci.mjs")
_AROUND_THE_ENGINE = (
    "__init__.py",
    "ai.py",
    "levels.py",
    "human/*.py",
    "uci/*.py",
    "openings/__init__.py",
    "openings/table.py",
)


def pyodide_command(*, compiled: bool = True) -> list[str]:
    """The command that serves UCI on standard input and output. Builds what is stale."""
    install_packages()
    files = engine_files() if compiled else source_files()
    for pattern in _AROUND_THE_ENGINE:
        files |= {path.relative_to(ROOT).as_posix(): path.read_bytes() for path in APP.glob(pattern)}
    chess = importlib.util.find_spec("chess")
    assert chess is not None and chess.origin is not None
    files |= {f"chess/{path.name}": path.read_bytes() for path in Path(chess.origin).parent.glob("*.py")}
    files |= {name: (DATA / name).read_bytes() for name in ("openings.bin", "amateur-openings.bin")}
    return [str(NODE), str(_STARTER), str(PYODIDE), str(_archive(files))]


def _archive(files: dict[str, bytes]) -> Path:
    content = archives.pack(files)
    path = WORK / "engine" / f"uci-{digest(content)}.zip"
    write(path, content)
    return path
