"""Library modules that others import as they load, and that the first screen never uses.

While the snapshot is made, a few lines stand in for each. It then forgets them, so a later import gets the
real module from the library's zip, and so does a placeholder that is asked for any other name.
"""

import dis
from collections.abc import Mapping

_NO_NAMES = "__all__ = ()"
_WAYS_TO_WAIT = ("FIRST_COMPLETED", "FIRST_EXCEPTION", "ALL_COMPLETED")

# With what their importers read as they load.
PLACEHOLDERS = {
    # A page has no sockets, threads or processes, and Pyodide brings its own event loop.
    **{f"asyncio.{name}": _NO_NAMES for name in ("base_events", "streams", "subprocess")},
    "asyncio.unix_events": f"{_NO_NAMES}\n"
    "from asyncio.events import _BaseDefaultEventLoopPolicy as _DefaultEventLoopPolicy",
    "concurrent.futures": "\n".join(f"{name} = {name!r}" for name in _WAYS_TO_WAIT),
    "socket": "AF_UNSPEC, AI_PASSIVE = 0, 1",
    "subprocess": "PIPE = -1",
    "dis": f"COMPILER_FLAG_NAMES = {dis.COMPILER_FLAG_NAMES}",
    **dict.fromkeys(("calendar", "ipaddress", "shlex"), ""),
}

# This one stays: Pyodide imports it at every start, and the build has packed all packages.
_PACKAGE_LOADER = """
from collections import UserString
from pyodide_js import loadedPackages  # a snapshot expects that Python holds this
SITE_PACKAGES = DSO_DIR = UserString("/usr/lib")
def init_loaded_packages(): pass
"""

_FORWARDING = """
def __getattr__(name):
    real = None if name.startswith("__") else __import__("importlib").import_module(__name__)
    if real is None or vars(real) is globals():
        raise AttributeError(f"the placeholder of {__name__} has no {name}")
    return getattr(real, name)
"""


def with_placeholders(library: Mapping[str, bytes]) -> dict[str, bytes]:
    """`library` holds byte code, by path."""
    sources = {name: text + _FORWARDING for name, text in PLACEHOLDERS.items()}
    files = dict(library)
    for name, text in (sources | {"pyodide._package_loader": _PACKAGE_LOADER}).items():
        stem = name.replace(".", "/")
        stem = stem if f"{stem}.pyc" in files else f"{stem}/__init__"
        del files[f"{stem}.pyc"]
        files[f"{stem}.py"] = text.encode()
    return files
