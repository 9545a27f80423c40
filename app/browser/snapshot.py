"""What static/js/python.js does first in a restored snapshot, in the page and in a worker."""

import random
import sys
from collections.abc import Callable
from typing import NoReturn

_ZIPS = {"/app.zip": "app", "/lib/python314.zip": "library"}  # the payload of each


def wake(write_payload: Callable[[str, str], None]) -> None:
    """The snapshot holds all that the first screen imports, so a zip waits for an import that needs it."""
    missing = dict(_ZIPS)

    def write_missing_zip(entry: str) -> NoReturn:
        for path in [path for path in missing if entry.startswith(path)]:
            write_payload(path, missing[path])
            del missing[path]
        raise ImportError  # the next hook reads it

    random.seed()  # a snapshot freezes its state
    sys.path[:] = _ZIPS  # and not the working folder
    sys.path_hooks.insert(0, write_missing_zip)
    sys.path_importer_cache.clear()
