"""Builds the app while a wheel is made, and puts it in as kibitz/site/."""

import sys
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class SiteHook(BuildHookInterface[Any]):
    def dependencies(self) -> list[str]:
        lines = Path(self.root, "requirements-build.txt").read_text("utf-8").splitlines()
        return [line for line in lines if line and not line.startswith("#")]

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        sys.path.insert(0, self.root)
        # Imported only now: the dependencies above are installed after this file is first read.
        from tools.build.site import build
        from tools.paths import DIST

        build()
        build_data["force_include"][str(DIST)] = "kibitz/site"
