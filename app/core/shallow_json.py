"""JSON from outside. In the page, deep nesting overflows the parser's stack, and that ends Python itself."""

import json
import re
from typing import Any

DEEPEST = 32

_ALIKE = bytes.maketrans(b"{}", b"[]")
_UNSTRUCTURED = bytes(set(range(256)) - set(b'"[]{}'))
_STRING = re.compile(rb'"[^"]*+"')


class TooDeepError(ValueError):
    pass


def check_depth(data: bytes) -> None:
    """Of UTF-8, without parsing it."""
    unescaped = data.replace(b"\\\\", b"").replace(b'\\"', b"")
    brackets = _STRING.sub(b"", unescaped.translate(_ALIKE, _UNSTRUCTURED).replace(b'""', b""))
    for _ in range(DEEPEST):
        if not (brackets := brackets.replace(b"[]", b"")):  # the innermost level
            return
    if b"[]" in brackets or brackets.count(b"[") > DEEPEST:
        raise TooDeepError(f"it is nested deeper than {DEEPEST} levels")


def load_json(source: str | bytes) -> Any:
    """As `json.loads`. Raises `TooDeepError` first."""
    text = source if isinstance(source, str) else source.decode(json.detect_encoding(source))
    check_depth(text.encode(errors="replace"))
    return json.loads(text)
