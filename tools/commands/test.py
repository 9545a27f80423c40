"""`run.py test`: build, then run every test. Arguments go to pytest."""

import subprocess
import sys

from tools.build.site import build
from tools.chromium import install_chromium
from tools.paths import ROOT


def main(arguments: list[str]) -> int:
    build()
    install_chromium()
    options = arguments or ["--quiet", "--numprocesses=2", "--dist=worksteal", "--durations=5"]
    return subprocess.call([sys.executable, "-m", "pytest", *options], cwd=ROOT)
