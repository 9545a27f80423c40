"""Typed Python to Cython, with no change of logic.

The modules become one, so that the C compiler can inline across them. Constants and tables are
computed here and written out as C data. Annotations give the C types of parameters, results and
attributes, and Cython infers those of local variables.
"""

import ast
import textwrap
from collections.abc import Iterable
from typing import Any

from tools.compile.sources import imported_module

_INTEGER_TYPES = {
    "int": "int",
    "Short": "short",
    "Count": "long long",
    "Bitboard": "unsigned long long",
    "Key": "unsigned long long",
}
_NUMBER_TYPES = {**_INTEGER_TYPES, "float": "double"}
_C_TYPES = {**_NUMBER_TYPES, "bool": "bint", "Bytes": "unsigned char *", "None": "void"}

_INTRINSICS = '''
cdef extern from *:
    """
    /* For the stable ABI, Cython makes each reference count a call. Python's own inline ones are as safe. */
    #if CYTHON_COMPILING_IN_LIMITED_API
    #define Py_INCREF(object) (Py_INCREF)((PyObject *)(object))
    #define Py_DECREF(object) (Py_DECREF)((PyObject *)(object))
    #define Py_XINCREF(object) (Py_XINCREF)((PyObject *)(object))
    #define Py_XDECREF(object) (Py_XDECREF)((PyObject *)(object))
    #endif
    #define c_truth(x) (x)
    #define c_bit_count(x) __builtin_popcountll(x)
    static inline int c_bit_length(unsigned long long x) { return x ? 64 - __builtin_clzll(x) : 0; }
    static inline int c_min(int a, int b) { return a < b ? a : b; }
    static inline int c_max(int a, int b) { return a > b ? a : b; }
    static inline int c_abs(int a) { return a < 0 ? -a : a; }
    """
    bint c_truth(bint)
    int c_bit_count(unsigned long long)
    int c_bit_length(unsigned long long)
    int c_min(int, int)
    int c_max(int, int)
    int c_abs(int)
'''


class TranslationError(Exception):
    """The source has left the subset of Python that can be compiled."""


def translate(modules: Iterable[ast.Module]) -> str:
    """The text of a .pyx file. Only the names in `__all__`, and their methods, are sure to be visible."""
    statements = [statement for tree in modules for statement in tree.body if not imported_module(statement)]
    return _Translator(statements).text()


def _annotation(node: ast.expr | None) -> str:
    return "" if node is None else ast.unparse(node).strip("'\"")


def _element_type(annotation: str) -> str | None:
    """The C type in a list of numbers."""
    return _NUMBER_TYPES.get(annotation[5:-1]) if annotation.startswith("list[") else None


def _literal(value: int, c_type: str) -> str:
    return f"{value:#x}ULL" if c_type.startswith("unsigned") else str(value)


class _Translator:
    def __init__(self, statements: list[ast.stmt]) -> None:
        self._values: dict[str, Any] = {}
        exec(compile(ast.Module(statements, []), "<engine>", "exec"), self._values)
        self._exported: list[str] = self._values["__all__"]
        self._definitions: dict[str, ast.stmt] = {}
        self._constants: dict[str, str] = {}  # each `Final` name, and its type
        for statement in statements:
            match statement:
                case ast.FunctionDef(name=name) | ast.ClassDef(name=name):
                    pass
                case ast.AnnAssign(target=ast.Name(id=name), annotation=annotation):
                    self._constants[name] = _annotation(annotation).removeprefix("Final")[1:-1] or "int"
                case _:
                    continue
            if self._definitions.setdefault(name, statement) is not statement:
                raise TranslationError(f"{name} is defined in two of the engine's modules")

    def text(self) -> str:
        needed = self._reachable()
        parts = ["cimport cython", _INTRINSICS]
        for name, statement in self._definitions.items():
            if name not in needed:
                continue
            if isinstance(statement, ast.ClassDef):
                parts.append(self._class(statement))
            elif isinstance(statement, ast.FunctionDef):
                parts.append(self._function(statement, visible=name in self._exported))
            elif element := _element_type(self._constants[name]):
                parts.append(self._table(name, element))
            elif name in self._exported:
                parts.append(f"{name} = {self._values[name]}")
        return "\n\n".join(parts) + "\n"

    def _reachable(self) -> set[str]:
        """What the exported names use at run time, which leaves out the functions that build tables."""
        found: set[str] = set()
        waiting = list(self._exported)
        while waiting:
            name = waiting.pop()
            if name in self._definitions and name not in found:
                found.add(name)
                if name not in self._constants:
                    waiting += [n.id for n in ast.walk(self._definitions[name]) if isinstance(n, ast.Name)]
        return found

    def _c_type(self, annotation: str) -> str | None:
        is_class = isinstance(self._definitions.get(annotation), ast.ClassDef)
        return annotation if is_class else _C_TYPES.get(annotation)

    def _table(self, name: str, element: str) -> str:
        values = ",".join(_literal(value, element) for value in self._values[name])
        data = f"static const {element} table_{name}[] = {{{values}}};"
        return f'cdef extern from *:\n    """{data}"""\n    {element} {name} "table_{name}"[1]'

    def _class(self, definition: ast.ClassDef) -> str:
        methods = [method for method in definition.body if isinstance(method, ast.FunctionDef)]
        exported = definition.name in self._exported
        lines = []
        for method in methods:
            if method.name == "__init__":
                lines += self._attributes(method, exported=exported)
        for method in methods:
            lines.append(self._function(method, visible=exported and not method.name.startswith("_")))
        return f"@cython.final\ncdef class {definition.name}:\n" + textwrap.indent("\n".join(lines), "    ")

    def _attributes(self, constructor: ast.FunctionDef, *, exported: bool) -> list[str]:
        """Declare what a constructor annotates. `[0] * size` becomes an array, which starts out as zeros."""
        declarations = []
        for index, statement in enumerate(constructor.body):
            if not (isinstance(statement, ast.AnnAssign) and isinstance(statement.target, ast.Attribute)):
                continue
            name, annotation = statement.target.attr, _annotation(statement.annotation)
            assert statement.value is not None
            if element := _element_type(annotation):
                initial = eval(ast.unparse(statement.value), self._values)
                if any(initial):
                    raise TranslationError(f"The array {name} must start out as zeros")
                declarations.append(f"cdef {element} {name}[{len(initial)}]")
                constructor.body[index] = ast.Pass()
            else:
                access = "readonly " if exported and not name.startswith("_") else ""
                declarations.append(f"cdef {access}{self._c_type(annotation) or annotation} {name}")
                constructor.body[index] = ast.Assign([statement.target], statement.value, lineno=0)
        return declarations

    def _function(self, definition: ast.FunctionDef, *, visible: bool) -> str:
        """A function that returns a C type becomes a C function, and any other stays a Python one."""
        parameters = ", ".join(
            f"{self._c_type(_annotation(argument.annotation)) or ''} {argument.arg}".strip()
            for argument in definition.args.args
        )
        result = self._c_type(_annotation(definition.returns))
        if result is None or definition.name == "__init__":
            header = f"def {definition.name}({parameters}):"
        else:
            no_check = " noexcept" if result in _C_TYPES.values() else ""
            header = (
                f"{'cpdef' if visible else 'cdef inline'} {result} {definition.name}({parameters}){no_check}:"
            )
        rewriter = _BodyRewriter(self._scalars())
        body = [ast.unparse(rewriter.visit(statement)) for statement in definition.body]
        return "\n".join([header, textwrap.indent("\n".join(rewriter.declarations + body), "    ")])

    def _scalars(self) -> dict[str, str]:
        return {
            name: f"(<{_INTEGER_TYPES[kind]}>{_literal(self._values[name], _INTEGER_TYPES[kind])})"
            if kind != "int"
            else f"({self._values[name]})"
            for name, kind in self._constants.items()
            if kind in _INTEGER_TYPES
        }


class _BodyRewriter(ast.NodeTransformer):
    """Puts in constants' values, and the processor's own instructions for a few built-in functions."""

    def __init__(self, constants: dict[str, str]) -> None:
        self.declarations: list[str] = []
        self._constants = constants

    def visit_Name(self, node: ast.Name) -> ast.Name:
        return ast.Name(self._constants.get(node.id, node.id))

    def visit_AnnAssign(self, node: ast.AnnAssign) -> ast.Assign:
        assert node.value is not None
        self.declarations.append(f"cdef {_C_TYPES[_annotation(node.annotation)]} {ast.unparse(node.target)}")
        return ast.Assign([node.target], self.visit(node.value), lineno=0)

    def visit_Compare(self, node: ast.Compare) -> ast.Call:
        # Cython would infer a Python object for a variable that holds a comparison.
        self.generic_visit(node)
        return ast.Call(ast.Name("c_truth"), [node], [])

    def visit_Call(self, node: ast.Call) -> ast.AST:
        self.generic_visit(node)
        match node.func:
            case ast.Name(id="min" | "max" | "abs" as name):
                return ast.Call(ast.Name(f"c_{name}"), node.args, [])
            case ast.Attribute(value=value, attr="bit_count" | "bit_length" as name):
                return ast.Call(ast.Name(f"c_{name}"), [value], [])
        return node
