"""The interpreter that ships has lost most of its exports. Node checks what is left."""

import subprocess

from tools.build import runtime, wasm
from tools.node import NODE, install_packages


def section(id, *items):
    content = bytes([len(items)]) + b"".join(items)
    return bytes([id, len(content)]) + content


def body(*code):
    return bytes([len(code) + 2, 0, *code, 0x0B])


def export(name, function):
    return bytes([len(name), *name.encode(), 0, function])


CALL, CONSTANT, ADD = 0x10, 0x41, 0x6A
# Each function gives a number. The import is 0, `kept` is 1 and calls 2, `dropped` is 3 and calls 4.
# Only the table has 5, which calls 6.
MODULE = b"\0asm\1\0\0\0" + b"".join(
    (
        section(1, b"\x60\x00\x01\x7f"),
        section(2, b"\3env\5table\x01\x70\x01\x01\x02", b"\3env\3one\x00\x00"),
        section(3, *[b"\0"] * 6),
        section(7, export("kept", 1), export("dropped", 3)),
        section(9, b"\x00\x41\x00\x0b\x01\x05"),
        section(
            10,
            *(body(CALL, 2), body(CALL, 0, CONSTANT, 20, ADD)),
            *(body(CALL, 4), body(CONSTANT, 44)),
            *(body(CALL, 6), body(CONSTANT, 55)),
        ),
    )
)
RUN = """
const table = new WebAssembly.Table({ element: "anyfunc", initial: 1, maximum: 2 });
const module = new WebAssembly.Module(require("fs").readFileSync(0));
const { exports } = new WebAssembly.Instance(module, { env: { table, one: () => 1 } });
console.log(Object.keys(exports).join(), exports.kept(), table.get(0)());
"""


def test_what_an_export_or_the_table_reaches_still_runs_and_the_rest_is_gone():
    install_packages()
    slim = wasm.with_exports(MODULE, lambda name: name == "kept")
    assert subprocess.check_output([NODE, "-e", RUN], input=slim).split() == [b"kept", b"21", b"55"]
    assert body(CONSTANT, 44) in MODULE
    assert body(CONSTANT, 44) not in slim
    assert wasm.with_exports(MODULE, lambda name: True) == MODULE


def test_an_export_stays_if_a_compiled_module_imports_it():
    install_packages()
    extension = b"\0asm\1\0\0\0" + section(2, b"\3env\x08getdelim\x00\x00")
    for extensions, is_kept in (([], False), ([extension], True)):
        script, module = runtime.slim_interpreter(extensions)
        assert ('wasmExports["getdelim"]' in script, b"\x08getdelim\x00" in module) == (is_kept, is_kept)
