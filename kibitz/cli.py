"""Opens Kibitz, a chess app and coach that runs wholly in the browser."""

import argparse
import contextlib
import filecmp
import os
import shutil
import sys
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from kibitz.opener import open_page

SITE = Path(__file__).with_name("site")
# A browser ties saves to the port, so it never changes by itself.
DEFAULT_PORT = 8471


def install_page() -> Path:
    """Copy the app to a path that no upgrade changes, because Firefox ties saves to the path.

    The folder is not a hidden one, which a browser installed as a Snap could not read.
    """
    page = Path(os.environ.get("KIBITZ_HOME") or Path.home() / "Kibitz").absolute() / "kibitz.html"
    if not (page.exists() and filecmp.cmp(SITE / page.name, page, shallow=False)):
        page.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(SITE / page.name, page.with_suffix(".partial")).replace(page)
    return page


def serve(port: int) -> None:
    handler = partial(SimpleHTTPRequestHandler, directory=str(SITE))
    with ThreadingHTTPServer(("127.0.0.1", port), handler) as server, contextlib.suppress(KeyboardInterrupt):
        open_page(f"http://127.0.0.1:{server.server_port}/")
        print("Press Ctrl+C to stop.", flush=True)
        server.serve_forever()


def export(folder: Path) -> None:
    page = folder / "index.html"
    if page.exists() and b"kibitzManifest" not in page.read_bytes():
        sys.exit(f"{page} belongs to another site. Choose another folder.")
    shutil.copytree(SITE, folder, dirs_exist_ok=True)
    print(f"Wrote the static site to {folder}")


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="kibitz", description=__doc__)
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--serve", action="store_true", help="host the app on this machine's loopback address")
    mode.add_argument("--export", metavar="DIR", type=Path, help="write the static site into DIR")
    parser.add_argument("--port", type=int, default=DEFAULT_PORT, help="for --serve (default: %(default)s)")
    options = parser.parse_args(arguments)
    if not SITE.is_dir():
        sys.exit("This copy holds no built app. In a checkout, use: python3 run.py")
    try:
        if options.serve:
            serve(options.port)
        elif options.export:
            export(options.export)
        else:
            open_page(install_page())
    except (OSError, OverflowError) as error:
        advice = " Choose another port with --port." if options.serve else ""
        sys.exit(f"kibitz: {error}.{advice}")
