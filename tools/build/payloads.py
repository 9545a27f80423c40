"""Everything that the page loads, by the name that `kibitz.load` knows it under."""

import json
from collections.abc import Callable
from pathlib import Path

from tools.build import archives, artwork, placeholders, python_files, runtime, snapshot
from tools.build.cache import cached, digest
from tools.compile import engine_files
from tools.compile.package import WEIGHTS
from tools.courses.files import pack_courses
from tools.node import PYODIDE, STOCKFISH, install_packages
from tools.openings.names import names_file
from tools.paths import APP, DATA, ROOT

_RECIPE = (
    *map(Path, (placeholders.__file__, python_files.__file__, runtime.__file__, snapshot.__file__)),
    snapshot.RUNNER,
    ROOT / "package-lock.json",
)


def pyodide_version() -> str:
    return str(json.loads((PYODIDE / "package.json").read_bytes())["version"])


def _sources(interpreter: str) -> bytes:
    """The text files that start-up needs, as one JSON object."""
    texts = runtime.runtime_sources(interpreter)
    texts["pyscript.toml"] = (ROOT / "pyscript.toml").read_text("utf-8")
    texts["app/main.py"] = (APP / "main.py").read_text("utf-8")
    return json.dumps(texts).encode()


def _python(*, plain: bool) -> dict[str, bytes]:
    sources = python_files.app_files()
    library = archives.pack(python_files.library_files())
    app = archives.pack({**sources, "app/drawing/sprite.svg": artwork.sprite().encode()})
    chardet = archives.pack(python_files.chardet_files())
    if plain:
        return {"library": library, "app": app, "chardet": chardet}

    def step(name: str, make: Callable[..., bytes], *inputs: bytes) -> bytes:
        return cached(name, digest(*inputs, *_RECIPE), lambda: make(*inputs))

    library = step("library", snapshot.compile_files, library, library)
    app = step("app", snapshot.compile_files, app, library)
    made = archives.unpack(step("snapshot", snapshot.make_snapshot, library, app))
    loaded = set(json.loads(made["loaded.json"]))

    def without_loaded(archive: bytes) -> bytes:
        return archives.pack(
            {name: data for name, data in archives.unpack(archive).items() if name not in loaded}
        )

    return {
        "snapshot": made["snapshot.bin"],
        "library": without_loaded(library),
        "app": without_loaded(app),
        "chardet": step("chardet", snapshot.compile_files, chardet, library),
    }


def make_payloads(*, plain: bool = False) -> dict[str, bytes]:
    """With `plain`, there is no snapshot and no byte code: the yardstick of `bench start`."""
    install_packages()
    names_key = digest(ROOT / "requirements-build.txt", *sorted(ROOT.glob("*/openings/*.py")))
    data = set(DATA.glob("[!.]*")) - {WEIGHTS}  # not .DS_Store
    engine = engine_files()
    interpreter, wasm = runtime.slim_interpreter(
        file for name, file in engine.items() if name.endswith(".so")
    )
    return {
        **_python(plain=plain),
        "sources": _sources(interpreter),
        "wasm": wasm,
        "engine": archives.pack(engine),
        "stockfish-script": STOCKFISH.read_bytes(),
        "stockfish-wasm": STOCKFISH.with_suffix(".wasm").read_bytes(),
        "opening-names": cached("opening-names", names_key, names_file),
        "courses": pack_courses(),
        **{path.stem: path.read_bytes() for path in sorted(data)},
    }
