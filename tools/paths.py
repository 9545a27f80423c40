"""Where things are in a checkout."""

import argparse
import os
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
APP = ROOT / "app"
STATIC = ROOT / "static"
DATA = STATIC / "data"
NODE_MODULES = ROOT / "node_modules"
WORK = ROOT / "build"
PAYLOADS = STATIC / "build"
DIST = ROOT / "dist"

# Public games, puzzles and test positions. They are measured against, and are no part of the project.
REFERENCE_DATA = Path(os.environ.get("KIBITZ_DATA", ROOT.parent / "shared" / "data"))


def add_data_argument(parser: argparse.ArgumentParser, flag: str, name: str) -> None:
    """Add an option for one file of reference data, which defaults to `name` in $KIBITZ_DATA."""

    def existing(text: str) -> Path:
        if not Path(text).exists():
            raise argparse.ArgumentTypeError(f"{text} does not exist. Give its path, or set KIBITZ_DATA.")
        return Path(text)

    parser.add_argument(flag, type=existing, default=str(REFERENCE_DATA / name), help=f"path of {name}")
