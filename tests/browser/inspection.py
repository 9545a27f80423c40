"""What must hold of every view: it fits, and axe-core finds nothing serious."""

import os
from pathlib import Path

from tools.paths import NODE_MODULES

SERIOUS_VIOLATIONS = """async (options) => (
    await axe.run({preload: false, resultTypes: ["violations"], ...options})).violations
    .filter(({impact}) => impact === "serious" || impact === "critical")
    .flatMap(({id, nodes}) => nodes.map(({html}) => `${id}: ${html.slice(0, 150)}`))"""

COLOUR_RULES = {"runOnly": ["color-contrast", "link-in-text-block"]}  # all that a second scheme can change
# A control that sticks out sideways cannot be reached, unless it is in a row that scrolls.
STICKING_OUT = """width => {
    const scrolls = (box) => box && box !== document.body
        && (getComputedStyle(box).overflowX === "auto" || scrolls(box.parentElement));
    const controls = [...document.querySelectorAll("button, a, input, select, #board")].filter((control) => {
        const box = control.getBoundingClientRect();
        return box.width && (box.left < -1 || box.right > width + 1) && !scrolls(control.parentElement);
    });
    const page = document.documentElement.scrollWidth > width ? ["the page scrolls sideways"] : [];
    return [...page, ...controls.map((control) => control.outerHTML.slice(0, 150))];
}"""


def faults_of(app, name, schemes=("light", "dark")):
    """KIBITZ_SCREENSHOTS names a folder to save each view in."""
    width = app.page.viewport_size["width"]
    if not app.page.evaluate("'axe' in self"):
        app.page.evaluate((NODE_MODULES / "axe-core" / "axe.min.js").read_text("utf-8") + "; null")
    found = app.page.evaluate(STICKING_OUT, width)
    for number, scheme in enumerate(schemes):
        app.page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
        found += app.page.evaluate(SERIOUS_VIOLATIONS, COLOUR_RULES if number else {})
        if folder := os.environ.get("KIBITZ_SCREENSHOTS"):
            app.page.screenshot(path=Path(folder, f"{width}-{scheme}-{name.replace('/', '-')}.png"))
    return [f"{name}: {fault}" for fault in found]
