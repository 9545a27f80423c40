"""Opening the app in the person's browser."""

import os
import sys
import webbrowser
from pathlib import Path


def open_page(page: Path | str) -> None:
    """Open a file or an address, and print where it is, for machines that have no browser."""
    print(f"Kibitz is at {page}", flush=True)
    # Without a desktop, webbrowser would pick a text browser, which cannot run the app.
    has_desktop = sys.platform != "linux" or any(
        map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER"))
    )
    if not (has_desktop and webbrowser.open(page.as_uri() if isinstance(page, Path) else page)):
        print("No browser was found. Open it in one yourself.", flush=True)
