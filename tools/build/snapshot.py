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
from tools.node import NODE, PYODIDE

RUNNER = Path(__file__).with_name("pyodide_job.mjs")

_IMPORT_JOB = """
import gc, importlib, json, pathlib, sys, zipimport
for name in json.loads(pathlib.Path("/job/modules.json").read_text()):
    importlib.import_module(name)
files = [getattr(module, "__file__", None) or "" for module in list(sys.modules.values())]
pathlib.Path("/job/loaded.json").write_text(json.dumps([f.split(".zip/")[1] for f in files if ".zip/" in f]))
# The page gets a smaller library than this one, so forget where things were.
sys.path_importer_cache.clear()
zipimport._zip_directory_cache.clear()
gc.collect()
gc.freeze()
"""

_COMPILE_JOB = """
import importlib.util, marshal, zipfile
with zipfile.ZipFile("/job/sources.zip") as sources, zipfile.ZipFile("/job/compiled.zip", "w") as compiled:
    for name in sources.namelist():
        content = sources.read(name)
        if name.endswith(".py"):
            code = compile(content, name, "exec", dont_inherit=True)
            name, content = name + "c", importlib.util.MAGIC_NUMBER + bytes(12) + marshal.dumps(code)
        compiled.writestr(zipfile.ZipInfo(name), content)
"""


def _run(job: str, inputs: Mapping[str, bytes], outputs: Iterable[str]) -> dict[str, bytes]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for file, content in {**inputs, "job.py": job.encode()}.items():
            (folder / file).write_bytes(content)
        if subprocess.call([NODE, RUNNER, PYODIDE, folder], stdin=subprocess.DEVNULL, stdout=sys.stderr):
            sys.exit("The build failed inside Pyodide; see above.")
        return {file: (folder / file).read_bytes() for file in outputs}


def make_snapshot(library: bytes, modules: Iterable[str]) -> dict[str, bytes]:
    """Gives snapshot.bin, with the modules imported, and loaded.json, the library files that it holds."""
    inputs = {"library.zip": library, "modules.json": json.dumps(sorted(modules)).encode()}
    return _run(_IMPORT_JOB, inputs, ["snapshot.bin", "loaded.json"])


def compile_files(files: Mapping[str, bytes], library: bytes, snapshot: bytes) -> bytes:
    """A zip of the files, with each .py replaced by its .pyc."""
    inputs = {"library.zip": library, "restore.bin": snapshot, "sources.zip": archives.pack(files)}
    return _run(_COMPILE_JOB, inputs, ["compiled.zip"])["compiled.zip"]
