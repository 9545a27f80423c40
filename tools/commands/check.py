"""`run.py check`: lint, formatting, types and the import rules."""

import argparse
import subprocess
import sys
from pathlib import Path

from tools.paths import ROOT

CHECKS = (["ruff", "check"], ["ruff", "format", "--check"], ["mypy", "--strict"], ["lint-imports"])


def main(arguments: list[str]) -> int:
    argparse.ArgumentParser(prog="run.py check", description=__doc__).parse_args(arguments)
    scripts = Path(sys.executable).parent
    failed = [name for name, *options in CHECKS if subprocess.call([str(scripts / name), *options], cwd=ROOT)]
    if failed:
        print(f"Failed: {', '.join(failed)}", file=sys.stderr)
    return 1 if failed else 0
