"""The modules that are compiled together: app/engine/core.py and all that it imports."""

import ast
from pathlib import Path

from tools.paths import APP

ENGINE = APP / "engine"
CORE = ENGINE / "core.py"


def imported_module(statement: ast.stmt) -> Path | None:
    """The engine's module that a statement imports from, if it does."""
    if isinstance(statement, ast.ImportFrom) and (statement.module or "").startswith("app.engine."):
        return ENGINE / f"{(statement.module or '').rpartition('.')[2]}.py"
    return None


def core_modules() -> dict[Path, ast.Module]:
    """Each module comes after those that it imports."""
    found: dict[Path, ast.Module] = {}

    def visit(path: Path) -> None:
        if path not in found:
            tree = ast.parse(path.read_bytes(), str(path))
            for dependency in filter(None, map(imported_module, tree.body)):
                visit(dependency)
            found[path] = tree

    visit(CORE)
    return found
