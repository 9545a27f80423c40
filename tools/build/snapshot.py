"""The memory snapshot that start-up restores, and byte code for everything outside it.

Both are made by Pyodide itself, under Node: they fit only its own Python.
"""

import json
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Mapping
from pathlib import Path

from tools.build import archives
from tools.build.placeholders import PLACEHOLDERS, with_placeholders
from tools.build.python_files import SNAPSHOT_MODULES
from tools.build.runtime import interpreter_module
from tools.node import NODE, PYODIDE

RUNNER = Path(__file__).with_name("pyodide_job.mjs")

_IMPORT_JOB = """
import gc, importlib, json, sys, zipimport
sys.path.insert(0, "/app.zip")
with open("/job/modules.json") as file:
    wanted, placeholders = json.load(file)
for name in wanted:
    importlib.import_module(name)
for name in placeholders:
    del sys.modules[name]
files = [getattr(module, "__file__", None) or "" for module in list(sys.modules.values())]
with open("/job/loaded.json", "w") as file:
    json.dump([f.split(".zip/")[-1] for f in files], file)
# The page gets smaller zips than these, so forget where things were.
sys.path_importer_cache.clear()
zipimport._zip_directory_cache.clear()
gc.collect()
gc.freeze()
"""

_COMPILE_JOB = """
import ast, functools, importlib.util, marshal, zipfile

def without_signatures(source):
    # Python keeps a second function beside each, to work out its annotations. Only a decorator reads them.
    tree = ast.parse(source)
    for function in ast.walk(tree):
        if isinstance(function, (ast.FunctionDef, ast.AsyncFunctionDef)) and not function.decorator_list:
            function.returns = None
            for node in ast.walk(function.args):
                if isinstance(node, ast.arg):
                    node.annotation = None
    return tree

@functools.cache
def line_table(size):
    # Each entry puts 16 bytes of code on its function's first line. With none, no traceback could be shown.
    return bytes([0b1_1101_111, 0]) * size

def without_lines(code):
    table = line_table(1 << (len(code.co_code) // 16 | 7).bit_length())  # few sizes, to be shared
    inner = (without_lines(each) if isinstance(each, type(code)) else each for each in code.co_consts)
    return code.replace(co_linetable=table, co_consts=tuple(inner))

with zipfile.ZipFile("/app.zip") as sources, zipfile.ZipFile("/job/compiled.zip", "w") as compiled:
    for name in sources.namelist():
        content = sources.read(name)
        if name.endswith(".py"):
            code = compile(without_signatures(content), name, "exec", dont_inherit=True, optimize=2)
            code = code if name.startswith("app/") else without_lines(code)
            name, content = name + "c", importlib.util.MAGIC_NUMBER + bytes(12) + marshal.dumps(code)
        compiled.writestr(zipfile.ZipInfo(name), content)
"""


def _run(job: str, inputs: Mapping[str, bytes], outputs: Iterable[str], *flags: str) -> dict[str, bytes]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for file, content in {**inputs, "job.py": job.encode()}.items():
            (folder / file).write_bytes(content)
        (folder / "interpreter.mjs").write_text(interpreter_module(), "utf-8")
        command = [str(NODE), str(RUNNER), str(PYODIDE), name, *flags]
        if subprocess.call(command, stdin=subprocess.DEVNULL, stdout=sys.stderr):
            sys.exit("The build failed inside Pyodide; see above.")
        return {file: (folder / file).read_bytes() for file in outputs}


def make_snapshot(library: bytes, app: bytes) -> bytes:
    """A zip of snapshot.bin, with SNAPSHOT_MODULES imported, and loaded.json, the files that it holds."""
    modules = json.dumps([sorted(SNAPSHOT_MODULES), list(PLACEHOLDERS)]).encode()
    library = archives.pack(with_placeholders(archives.unpack(library)))
    inputs = {"library.zip": library, "input.zip": app, "modules.json": modules}
    return archives.pack(_run(_IMPORT_JOB, inputs, ["snapshot.bin", "loaded.json"], "snapshot"))


def compile_files(files: bytes, library: bytes) -> bytes:
    """The zip `files`, with a .pyc for each .py. It has no docstrings, parameter types or column numbers.

    Only the app's own code keeps its line numbers.
    """
    return _run(_COMPILE_JOB, {"library.zip": library, "input.zip": files}, ["compiled.zip"])["compiled.zip"]
