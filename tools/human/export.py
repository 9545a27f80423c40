"""Write the trained networks to static/data/human.bin. It needs PyTorch."""

import argparse
from pathlib import Path

from app.engine.core import Position
from app.human.model import WEIGHTS, Model
from tools.human.train import FIRST, FOLDER, SECOND, trained


def main(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser(prog="run.py tool human.export", description=__doc__)
    parser.add_argument("--folder", type=Path, default=FOLDER, help="where the training was kept")
    folder = parser.parse_args(arguments).folder
    data = trained(FIRST, folder).packed() + trained(SECOND, folder).packed()
    Model(data, Position())  # refuses the wrong size
    WEIGHTS.write_bytes(data)
    print(f"Wrote {len(data):,} bytes.")
