"""Reading a saved document in which any one entry may be malformed."""

from collections.abc import Callable
from typing import Any, TypeVar

from app.store.document import Document
from app.store.envelope import MALFORMED

T = TypeVar("T")


def read_entries(document: Document, parse: Callable[[str, Any], T]) -> dict[str, T]:
    """An entry that `parse` cannot read is passed over, and left as it is."""
    found = {}
    for name, value in document.entries().items():
        try:
            found[name] = parse(name, value)
        except MALFORMED:
            continue
    return found
