"""The layout of every screen with a board: a strip above it, one below, and a panel beside it."""

from app.browser.dom import Element, el


def stage(
    board: Element,
    *panel: Element | None,
    top: Element | None = None,
    bottom: Element | None = None,
    beside: Element | None = None,
    kind: str = "plain",
) -> Element:
    """`beside` is for the evaluation bar. `kind` is a class, for the screen's own styles."""
    return el(
        f"div.stage.{kind}",
        el("div.stage-top", top),
        el("div.stage-board", beside, board),
        el("div.stage-bottom", bottom),
        el("div.stage-panel", *panel),
        data_aside=any(part and part.matches(".stage-aside") for part in panel),
    )


def aside(*parts: Element | None) -> Element:
    """Parts of the panel that get a column of their own in a wide window."""
    return el("div.stage-aside", *parts)


def dock(stepper: Element, *tools: Element, spare: tuple[Element, ...] = ()) -> Element:
    """The foot of a panel. On a phone it is one row that stays under the thumb, without the `spare` tools:
    the screen's menu must have those too."""
    for tool in spare:
        tool.classList.add("spare-tool")
    return el("div.dock", stepper, el("div.toolbar", *tools))
