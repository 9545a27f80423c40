"""Taking exports out of a WebAssembly module, and with them the code that nothing else can reach."""

import re
from collections.abc import Callable, Iterator
from io import BytesIO

_HEADER_SIZE = 8
_IMPORTS, _EXPORTS, _START, _ELEMENTS, _CODE = 2, 7, 8, 9, 10  # ids of sections
_FUNCTION, _TABLE, _MEMORY, _GLOBAL, _TAG = range(5)  # kinds of imports and exports
# `call`, `return_call` or `ref.func`, and its number. Data that looks like one only keeps a function more.
_REFERENCE = re.compile(rb"[\x10\x12\xd2](?=([\x80-\xff]{0,4}[\x00-\x7f]))")
_TRAP = b"\x00\x00\x0b"  # no locals, `unreachable`, `end`


class _Reader(BytesIO):
    def number(self) -> int:
        byte = self.read(1)[0]
        return byte if byte < 0x80 else byte & 0x7F | self.number() << 7

    def sized(self) -> bytes:
        return self.read(self.number())


def _number(value: int) -> bytes:
    return bytes([value]) if value < 0x80 else bytes([value & 0x7F | 0x80]) + _number(value >> 7)


def _sized(content: bytes) -> bytes:
    return _number(len(content)) + content


def _vector(items: list[bytes]) -> bytes:
    return _number(len(items)) + b"".join(items)


def _sections(module: bytes) -> Iterator[tuple[int, bytes]]:
    reader = _Reader(module[_HEADER_SIZE:])
    while id := reader.read(1):
        yield id[0], reader.sized()


def imports(module: bytes) -> Iterator[tuple[str, int]]:
    """Each one's name and kind."""
    reader = _Reader(dict(_sections(module))[_IMPORTS])
    for _ in range(reader.number()):
        _, name, kind = reader.sized(), reader.sized(), reader.number()
        if kind in (_TABLE, _GLOBAL, _TAG):
            reader.number()
        first = reader.number()
        if kind in (_TABLE, _MEMORY):  # `first` says whether a least size has a greatest after it
            for _ in range(1 + (first & 1)):
                reader.number()
        yield name.decode(), kind


def _in_table(elements: bytes) -> list[int]:
    reader = _Reader(elements)
    if reader.read(3) != b"\x01\x00\x41":
        raise ValueError("The module's table is not one segment at a fixed place. Adapt tools/build/wasm.py.")
    reader.number(), reader.read(1)
    return [reader.number() for _ in range(reader.number())]


def _reached(roots: list[int], bodies: dict[int, bytes]) -> set[int]:
    reached = set()
    while roots:
        if (function := roots.pop()) not in reached and function in bodies:
            reached.add(function)
            roots += (_Reader(each).number() for each in set(_REFERENCE.findall(bodies[function])))
    return reached


def with_exports(module: bytes, is_wanted: Callable[[str], bool]) -> bytes:
    """Every function keeps its number, so memory that points at one stays right."""
    sections = dict(_sections(module))
    reader = _Reader(sections[_EXPORTS])
    exports = [(reader.sized(), reader.number(), reader.number()) for _ in range(reader.number())]
    exports = [each for each in exports if is_wanted(each[0].decode())]
    sections[_EXPORTS] = _vector([_sized(name) + _number(kind) + _number(at) for name, kind, at in exports])

    reader, first = _Reader(sections[_CODE]), sum(kind == _FUNCTION for _, kind in imports(module))
    bodies = {first + index: reader.sized() for index in range(reader.number())}
    roots = [at for _, kind, at in exports if kind == _FUNCTION] + _in_table(sections[_ELEMENTS])
    if _START in sections:
        roots.append(_Reader(sections[_START]).number())
    reached = _reached(roots, bodies)
    sections[_CODE] = _vector([_sized(body if at in reached else _TRAP) for at, body in bodies.items()])
    return module[:_HEADER_SIZE] + b"".join(bytes([id]) + _sized(each) for id, each in sections.items())
