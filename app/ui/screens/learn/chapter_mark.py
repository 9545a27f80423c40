"""The round mark before a chapter's title."""

from app.browser.dom import Element, el
from app.drawing.sprite import icon


def chapter_mark(number: int, *, is_done: bool) -> Element:
    mark = (icon("tick"), el("span.unseen", "Done:")) if is_done else (str(number),)
    return el("span.chapter-mark", *mark, data_done=is_done)
