"""Pyodide and PyScript, with the changes that Kibitz's start needs."""

import json
import re
from collections.abc import Iterable

from tools.build import wasm
from tools.node import PYODIDE
from tools.paths import NODE_MODULES, ROOT

# PyScript imports these plugins' chunks even when they are disabled. Its editors and terminal stay out.
_PYSCRIPT_CHUNKS = re.compile(
    r"(core|deprecations-manager|donkey|error|py-editor|py-game|py-terminal|toml)\b"
)
# PyScript waits for its cache of packages, which is unused here, and never comes where IndexedDB is blocked.
_PACKAGE_CACHE = re.compile(
    r'await \w\.sync\(\),\w+\("Loaded Storage"\),\w\|\|\w\.clear\(\),|await \w\.close\(\),(?=\w\.lockFileURL)'
)
# Before each script, PyScript writes out and imports its Python package. The library holds that, compiled.
_OWN_PACKAGE = re.compile(r'(?<=\.push\("\\n"\);const )(\w+)=\w+\.join\("\\n"\)')
# The variables of the interpreter's exports, and the statements that set them.
_EXPORTS = re.compile(r"var [\w,]+;function assignWasmExports\(wasmExports\)\{([^}]+)\}")
_ASSIGNMENT = re.compile(r'(\w+)=[^;]*wasmExports\["(\w+)"\][^;]*')
_SOURCE_MAP = re.compile(r"//# sourceMappingURL=\S+\s*$")


def _replaced(text: str, old: str, new: str) -> str:
    if old not in text:
        raise ValueError(f"Pyodide no longer contains {old!r}. Adapt tools/build/runtime.py to this version.")
    return text.replace(old, new)


def interpreter_module() -> str:
    """pyodide.asm.mjs, made to link only what is asked for: neither its exports nor OpenGL.

    That spares time, and numbers functions alike in every browser, as a snapshot needs: WebKit would give
    the exports more slots than V8 does.
    """
    text = _replaced((PYODIDE / "pyodide.asm.mjs").read_text("utf-8"), "updateGOT(origExports);", "")
    unlinked = "of Object.entries(GOT)){if(entry.value==-1"
    return _replaced(text, unlinked, f'{unlinked}&&!symName.startsWith("emscripten_gl")')


def _loader() -> str:
    return _SOURCE_MAP.sub("", (PYODIDE / "pyodide.js").read_text("utf-8"))


def slim_interpreter(extensions: Iterable[bytes]) -> tuple[str, bytes]:
    """Its JavaScript and its WebAssembly. Of 8,500 exports, which are there for any package to link to, only
    those stay that a script names, or that it or one of these compiled modules imports."""
    module = (PYODIDE / "pyodide.asm.wasm").read_bytes()
    before, assignments, after = _EXPORTS.split(interpreter_module())
    scripts = before + after + _loader() + (ROOT / "static" / "js" / "python.js").read_text("utf-8")
    words = set(re.findall(r"\w+", scripts))
    wanted = words | {word.removeprefix("_") for word in words}
    wanted |= {name for each in (module, *extensions) for name, _ in wasm.imports(each)}
    kept = [each for each in _ASSIGNMENT.finditer(assignments) if each[2] in wanted]
    variables, statements = ",".join(each[1] for each in kept), ";".join(each[0] for each in kept)
    exports = f"var {variables},wasmTable,wasmMemory;function assignWasmExports(wasmExports){{{statements}}}"
    return before + exports + after, wasm.with_exports(module, wanted.__contains__)


def _pyodide(interpreter: str) -> dict[str, str]:
    """The bodies of two functions, because a worker can import no module before Firefox 114."""
    interpreter = _replaced(interpreter, "import.meta.url", "location.href")
    lock = json.loads((PYODIDE / "pyodide-lock.json").read_bytes())
    return {
        # In brackets, a function is compiled at once, and so is not read twice.
        "interpreter": f"return({_replaced(interpreter, 'export default _createPyodideModule;', '')})",
        "pyodide": _replaced(_loader(), "globalThis.loadPyodide=loadPyodide.", "return loadPyodide."),
        "pyodide-lock.json": json.dumps({"info": lock["info"], "packages": {}}),
    }


def _pyscript() -> dict[str, str]:
    texts = {}
    for path in sorted((NODE_MODULES / "@pyscript" / "core" / "dist").glob("*.js")):
        if _PYSCRIPT_CHUNKS.match(path.name):
            # A blob has no folder to be relative to; the import map resolves bare names instead.
            text = re.sub(r'"\./([\w-]+\.js)"', r'"pyscript/\1"', path.read_text("utf-8"))
            text = _OWN_PACKAGE.sub(r'\1=""', _PACKAGE_CACHE.sub("", text))
            texts[f"pyscript/{path.name}"] = _SOURCE_MAP.sub("", text)
    return texts


def runtime_sources(interpreter: str) -> dict[str, str]:
    return _pyodide(interpreter) | _pyscript()
