"""`run.py build`: build what is stale, into place and into dist/."""

import argparse

from tools.build.site import build
from tools.paths import DIST, ROOT


def main(arguments: list[str]) -> None:
    argparse.ArgumentParser(prog="run.py build", description=__doc__).parse_args(arguments)
    build()
    print(f"Built {ROOT / 'index.html'}, and the static site in {DIST}")
