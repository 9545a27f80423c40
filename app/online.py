"""The released path of app/peer/. Nothing in the app imports it."""

import importlib
import pkgutil
import sys

import app.peer

__path__: list[str] = []
for _module in pkgutil.iter_modules(app.peer.__path__):
    _name = "saved" if _module.name == "live_games" else _module.name
    globals()[_name] = sys.modules[f"{__name__}.{_name}"] = importlib.import_module(
        f"app.peer.{_module.name}"
    )
