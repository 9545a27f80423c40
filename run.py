#!/usr/bin/env python3
"""The entry point for every task. It makes .venv/ and hands over to tools/cli.py inside it."""

import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
DEVELOPER_COMMANDS = {"test", "check", "bench", "tool"}


def install(requirements: Path) -> None:
    """Install a requirements file, unless this very text was installed before."""
    receipt = ENVIRONMENT / requirements.name
    wanted = requirements.read_bytes()
    if receipt.exists() and receipt.read_bytes() == wanted:
        return
    print(f"Installing {requirements.name} ...", file=sys.stderr)
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    # Standard input and output belong to `uci` and `review`.
    if subprocess.call([*pip, "-r", str(requirements)], stdin=subprocess.DEVNULL, stdout=sys.stderr):
        sys.exit(f"Could not install {requirements.name}. The first run needs the network; see above.")
    receipt.write_bytes(wanted)


def create_environment() -> None:
    try:
        venv.create(ENVIRONMENT, with_pip=True, clear=True, symlinks=os.name != "nt")
    except (subprocess.CalledProcessError, SystemExit):
        PYTHON.unlink(missing_ok=True)
        sys.exit("Could not make .venv/. On Debian and Ubuntu, install the package python3-venv.")


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 - this file is what an old Python meets first
        sys.exit(f"Kibitz needs Python 3.11 or later; this is {sys.version.split()[0]}.")
    if not PYTHON.exists():
        create_environment()
    install(ROOT / "requirements-build.txt")
    if DEVELOPER_COMMANDS.intersection(arguments[:1]):
        install(ROOT / "requirements-dev.txt")
    command = [str(PYTHON), "-P", "-m", "tools.cli", *arguments]
    environment = {**os.environ, "PYTHONPATH": str(ROOT)}
    if os.name != "nt":
        os.execve(PYTHON, command, environment)  # so that a GUI's signals reach `uci` itself
    return subprocess.call(command, env=environment)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
