"""`run.py uci`: the engine, as shipped, on standard input and output for any chess GUI."""

import argparse
import os
import subprocess

from tools.compile.pyodide import pyodide_command


def main(arguments: list[str]) -> int:
    argparse.ArgumentParser(prog="run.py uci", description=__doc__).parse_args(arguments)
    command = pyodide_command()
    if os.name != "nt":
        os.execv(command[0], command)  # so that a GUI's signals reach the engine itself
    return subprocess.call(command)
