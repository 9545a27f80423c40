"""Cython and the C compilers: Zig's for WebAssembly, and the host's own for the tools."""

import shlex
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

_DIRECTIVES = (
    "annotation_typing=False,infer_types=True,binding=False,auto_pickle=False,"
    "boundscheck=False,wraparound=False"
)
_C_FLAGS = ["-fPIC", "-fwrapv", "-fvisibility=hidden", "-DNDEBUG", "-DCYTHON_COMPRESS_STRINGS=0", "-w"]
_ZIG = [sys.executable, "-m", "ziglang"]
_ZIG_HEADERS = ("include", "libc/include/wasm-wasi-musl", "libc/include/generic-musl")

# The stable ABI lets the host's Python headers serve for Pyodide, once they are told its type sizes.
_TYPE_SIZES = {
    2: ("SHORT",),
    4: ("INT", "LONG", "VOID_P", "SIZE_T", "WCHAR_T", "UINTPTR_T", "PID_T"),
    8: ("LONG_LONG", "TIME_T", "OFF_T"),
}
_FEATURES = ("SSIZE_T", "SYS_TYPES_H", "ERRNO_H", "STDDEF_H", "WCHAR_H", "UNISTD_H")


class CompileError(Exception):
    """The message names the cause, and the cure where there is one."""


def compile_for_pyodide(pyx: Path) -> Path:
    headers = pyx.parent / "include"
    shutil.copytree(_python_headers(), headers)
    configuration = [f"#define SIZEOF_{name} {size}" for size, names in _TYPE_SIZES.items() for name in names]
    configuration += [f"#define HAVE_{name} 1" for name in _FEATURES]
    (headers / "pyconfig.h").write_text("\n".join(configuration) + "\n", encoding="utf-8")

    source, objects, library = _cythonize(pyx), pyx.with_suffix(".o"), pyx.with_suffix(".so")
    command = [*_ZIG, "clang", "--target=wasm32-unknown-emscripten", "-O3", *_C_FLAGS, "-nostdinc"]
    command += [
        "-mllvm",
        "-inline-threshold=800",
        "-D__wasi__",
        "-DPy_LIMITED_API=0x030B0000",
        f"-I{headers}",
    ]
    for folder in _ZIG_HEADERS:
        command += ["-isystem", str(Path(sysconfig.get_path("platlib")) / "ziglang" / "lib" / folder)]
    _run("Zig's C compiler", [*command, "-c", str(source), "-o", str(objects)])

    command = [*_ZIG, "wasm-ld", "-shared", "--experimental-pic", "--unresolved-symbols=import-dynamic"]
    command += ["--strip-all", f"--export=PyInit_{pyx.stem}", "--export=__wasm_call_ctors"]
    command += ["--export-if-defined=__wasm_apply_data_relocs"]
    _run("Zig's linker", [*command, str(objects), "-o", str(library)])
    return library


def compile_for_host(pyx: Path) -> Path:
    compiler = shlex.split(sysconfig.get_config_var("LDSHARED") or "cc -shared")
    if not shutil.which(compiler[0]):
        raise CompileError(f"there is no C compiler named {compiler[0]}. Install one, such as gcc")
    library = pyx.with_suffix(".so")
    command = [*compiler, "-O3", "-march=native", *_C_FLAGS, f"-I{_python_headers()}"]
    _run("the C compiler", [*command, str(_cythonize(pyx)), "-o", str(library)])
    return library


def _python_headers() -> Path:
    headers = Path(sysconfig.get_path("include"))
    if not (headers / "Python.h").exists():
        raise CompileError(
            f"Python.h is not in {headers}. Install Python's headers (python3-dev on Debian and Ubuntu, "
            "python3-devel on Fedora) and build again"
        )
    return headers


def _cythonize(pyx: Path) -> Path:
    command = [sys.executable, "-m", "cython", "-3", "-X", _DIRECTIVES, "--module-name", "app.engine.core"]
    _run("Cython", [*command, str(pyx)])
    return pyx.with_suffix(".c")


def _run(name: str, command: list[str]) -> None:
    done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True, errors="replace")
    if done.returncode:
        raise CompileError(
            f"{name} failed:\n{(done.stdout + done.stderr)[-3000:]}\n"
            "If app/engine is unchanged, delete .venv/ and build again"
        )
