"""Build steps whose result is kept under build/ for as long as their inputs stay the same."""

import hashlib
import os
from collections.abc import Callable
from pathlib import Path

from tools.paths import WORK


def digest(*inputs: bytes | str | Path) -> str:
    """A short name for these contents. A path counts by what its file holds."""
    hasher = hashlib.sha256()
    for item in inputs:
        content = item.read_bytes() if isinstance(item, Path) else item
        hasher.update(hashlib.sha256(content.encode() if isinstance(content, str) else content).digest())
    return hasher.hexdigest()[:12]


def cached(name: str, key: str, make: Callable[[], bytes]) -> bytes:
    folder = WORK / "cache" / name
    path = folder / key
    if not path.exists():
        content = make()
        for stale in folder.glob("*"):
            stale.unlink()
        write(path, content)
    return path.read_bytes()


def write(path: Path, content: bytes | str) -> None:
    """Replace a file in one step, so that an interrupted build leaves no half of one."""
    data = content.encode() if isinstance(content, str) else content
    if path.exists() and path.read_bytes() == data:
        return
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f"{path.name}.{os.getpid()}.partial")  # another process may be at it too
    partial.write_bytes(data)
    partial.replace(path)
