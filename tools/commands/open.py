"""`run.py`: build what is stale, and open the app."""

import argparse

from kibitz.opener import open_page
from tools.build.site import build
from tools.paths import ROOT


def main(arguments: list[str]) -> None:
    argparse.ArgumentParser(prog="run.py", description=__doc__).parse_args(arguments)
    build()
    open_page(ROOT / "index.html")
