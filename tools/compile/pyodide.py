"""The engine as shipped, in Pyodide under Node."""

import hashlib
import importlib.util
import io
import os
import zipfile
from pathlib import Path

from tools.compile.package import engine_files, source_files
from tools.node import NODE, PYODIDE, install_packages
from tools.paths import APP, DATA, ROOT, WORK

_STARTER = Path(__file__).with_name("uci.mjs")
_AROUND_THE_ENGINE = ("__init__.py", "ai.py", "uci/*.py", "openings/__init__.py", "openings/table.py")


def pyodide_command(*, compiled: bool = True) -> list[str]:
    """The command that serves UCI on standard input and output. Builds what is stale."""
    install_packages()
    files = engine_files() if compiled else source_files()
    for pattern in _AROUND_THE_ENGINE:
        files |= {path.relative_to(ROOT).as_posix(): path.read_bytes() for path in APP.glob(pattern)}
    chess = importlib.util.find_spec("chess")
    assert chess is not None and chess.origin is not None
    files |= {f"chess/{path.name}": path.read_bytes() for path in Path(chess.origin).parent.glob("*.py")}
    files["openings.bin"] = (DATA / "openings.bin").read_bytes()
    return [str(NODE), str(_STARTER), str(PYODIDE), str(_archive(files))]


def _archive(files: dict[str, bytes]) -> Path:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name in sorted(files):
            archive.writestr(zipfile.ZipInfo(name), files[name])
    path = WORK / "engine" / f"uci-{hashlib.sha256(buffer.getvalue()).hexdigest()[:16]}.zip"
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        draft = path.with_suffix(f".{os.getpid()}")
        draft.write_bytes(buffer.getvalue())
        draft.replace(path)
    return path
