"""The commands of run.py."""

import importlib
import pkgutil
import sys

import tools.bench
from tools.paths import ROOT

USAGE = """\
usage: python3 run.py [COMMAND]

  (none)        build what is stale and open index.html
  build         build only, into place and into dist/
  test [...]    build, then run every test; further arguments go to pytest
  check         ruff, mypy --strict and import-linter
  bench NAME    run one benchmark: {benchmarks}
  uci           serve the compiled engine on standard input and output
  review FILE [--json]
                review the games in a PGN file; annotated PGN, or their errors, on standard output
  report FILE --player NAME [--json]
                that player's habits, from the games in a PGN file
  tool NAME     run a data generator in tools/, such as tuning.fit
"""

COMMANDS = {
    "open": "tools.commands.open",
    "build": "tools.commands.build",
    "test": "tools.commands.test",
    "check": "tools.commands.check",
    "uci": "tools.commands.uci",
    "review": "tools.commands.review",
    "report": "tools.commands.report",
}


def _is_tool(name: str) -> bool:
    source = ROOT / "tools" / f"{name.replace('.', '/')}.py"
    return source.is_file() and "/" not in name and hasattr(importlib.import_module(f"tools.{name}"), "main")


def main(arguments: list[str]) -> int:
    benchmarks = sorted(
        module.name for module in pkgutil.iter_modules(tools.bench.__path__) if module.name[0] != "_"
    )
    usage = USAGE.format(benchmarks=", ".join(benchmarks))
    match arguments or ["open"]:
        case ["-h" | "--help" | "help", *_]:
            print(usage)
            return 0
        case ["bench", name, *rest] if name in benchmarks:
            module = f"tools.bench.{name}"
        case ["tool", name, *rest] if _is_tool(name):
            module = f"tools.{name}"
        case [name, *rest] if name in COMMANDS:
            module = COMMANDS[name]
        case _:
            print(f"No such command: {' '.join(arguments)}\n\n{usage}", file=sys.stderr)
            return 2
    status: int | None = importlib.import_module(module).main(rest)
    return status or 0


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
