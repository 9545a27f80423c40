"""The About screen: licence, credits and where the sources are."""

from app.browser.dom import Element, el
from app.ui import routes
from app.ui.screen import Screen

_CREDITS = (
    (
        "python-chess",
        "Rules and notation. Niklas Fiekas, GPL-3.0-or-later.",
        "https://github.com/niklasf/python-chess",
    ),
    (
        "Stockfish",
        "The analyst. The Stockfish developers, GPL-3.0.",
        "https://github.com/official-stockfish/Stockfish",
    ),
    (
        "Stockfish.js",
        "Its WebAssembly build. Chess.com, LLC, GPL-3.0.",
        "https://github.com/nmrugg/stockfish.js",
    ),
    ("Pyodide", "Python in the browser. MPL-2.0.", "https://github.com/pyodide/pyodide"),
    ("PyScript", "Runs the app in the page. Apache-2.0.", "https://github.com/pyscript/pyscript"),
    ("FSRS", "Schedules repeats. MIT.", "https://github.com/open-spaced-repetition/py-fsrs"),
    ("Segno", "Draws QR codes. Lars Heuer, BSD-3-Clause.", "https://github.com/heuer/segno"),
    (
        "chardet",
        "Tells a file's encoding. Dan Blanchard, 0BSD.",
        "https://github.com/chardet/chardet",
    ),
    (
        "zstddec",
        "Unpacks the app. Don McCurdy, MIT; Zstandard by Meta, BSD.",
        "https://github.com/donmccurdy/zstddec-wasm",
    ),
    ("Burnett pieces", "Colin M. L. Burnett, as shipped in python-chess. GPL.", None),
    ("Opening names", "Open Chess Naming (ocn-chess), Club d'Escacs Figueres. CC BY 4.0.", None),
    (
        "Lichess",
        "Its published grading formulas, and its open database (CC0) to learn from and measure against.",
        "https://database.lichess.org",
    ),
)


def _credit(name: str, role: str, address: str | None) -> Element:
    title = el("a", name, href=address, target="_blank", rel="noreferrer") if address else el("strong", name)
    return el("li", title, el("span.muted", role))


class AboutScreen(Screen[routes.About]):
    async def build(self) -> Element:
        return el(
            "div.page",
            el("h1", "About Kibitz"),
            el(
                "section.card",
                el(
                    "p",
                    "Kibitz is a chess app and coach that runs wholly in your browser, written in Python.",
                ),
                el("p", "It has no server and no account. Your games stay on this device, so back them up."),
                el(
                    "p",
                    "It is free software under the GNU General Public License, version 3 or later, and comes "
                    "with no warranty. You may share and change it under those terms.",
                ),
            ),
            el(
                "section.card",
                el("h2", "Credits"),
                el("ul.credits", *(_credit(*entry) for entry in _CREDITS)),
            ),
        )
