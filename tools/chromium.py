"""Chromium for tests and benchmarks, and a loopback server to point it at."""

import contextlib
import os
import shutil
import subprocess
import sys
import threading
from collections.abc import Iterator, Sequence
from functools import partial
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

_NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")

# The address bar's pop-ups cost a second of CPU for each new window. This list replaces Playwright's
# own, so it also names what would otherwise use the network or hold back input.
_UNWANTED = (
    "WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "AimEnabled", "HttpsUpgrades", "LensOverlay", "MediaRouter",
    "NetworkTimeServiceQuerying", "OptimizationHints", "PaintHolding", "PreconnectToSearch", "Translate",
)  # fmt: skip


def _system_chromium() -> str | None:
    return os.environ.get("KIBITZ_CHROMIUM") or next(filter(None, map(shutil.which, _NAMES)), None)


def install_chromium() -> None:
    """Where there is none: the system's package when root on Debian, else Playwright's own."""
    if _system_chromium():
        return
    if Path("/etc/debian_version").exists() and os.geteuid() == 0:
        environment = {**os.environ, "DEBIAN_FRONTEND": "noninteractive"}
        for command in (["update"], ["install", "--yes", "--no-install-recommends", "chromium"]):
            subprocess.call(["apt-get", "-qq", *command], env=environment, stdout=sys.stderr)
        if _system_chromium():
            return
    if subprocess.call([sys.executable, "-m", "playwright", "install", "chromium"], stdout=sys.stderr):
        sys.exit("Could not install Chromium. Install it yourself, or set KIBITZ_CHROMIUM to its path.")


@contextlib.contextmanager
def chromium(flags: Sequence[str] = ()) -> Iterator[Browser]:
    install_chromium()
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=_system_chromium(),
            args=["--disable-quic", f"--disable-features={','.join(_UNWANTED)}", *flags],
        )
        try:
            yield browser
        finally:
            browser.close()


class _SubPathHandler(SimpleHTTPRequestHandler):
    PREFIX = "/some/sub-path"

    def translate_path(self, path: str) -> str:
        inside = path.startswith(f"{self.PREFIX}/")
        return super().translate_path(path.removeprefix(self.PREFIX) if inside else "/nowhere")

    def log_message(self, format: str, *args: object) -> None:
        pass


class _RedirectingHandler(_SubPathHandler):
    """As some hosts do, it sends a request for the folder on to index.html."""

    def do_GET(self) -> None:
        if not self.path.endswith("/"):
            return super().do_GET()
        self.send_response(HTTPStatus.FOUND)
        self.send_header("Location", f"{self.path}index.html")
        return self.end_headers()


@contextlib.contextmanager
def serve(folder: Path, *, redirects: bool = False) -> Iterator[str]:
    """Host a folder in a sub-path on loopback, with no special headers, and give its address."""
    handler = partial(_RedirectingHandler if redirects else _SubPathHandler, directory=str(folder))
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}{_SubPathHandler.PREFIX}/"
        finally:
            server.shutdown()


@contextlib.contextmanager
def chromium_on_cores(count: int) -> Iterator[Browser]:
    """A browser whose processes share so many cores, where the system can see to that."""
    with contextlib.ExitStack() as stack:
        if sys.platform == "linux":
            cores = os.sched_getaffinity(0)
            stack.callback(os.sched_setaffinity, 0, cores)
            os.sched_setaffinity(0, sorted(cores)[-count:])
        yield stack.enter_context(chromium())
