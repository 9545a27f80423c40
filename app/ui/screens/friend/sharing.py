"""Handing a code to a friend, and taking one in."""

import contextlib
import itertools
from collections.abc import Awaitable, Callable

from pyodide.ffi import JsException

from app.browser.dom import Element, Event, el, set_text, svg, to_js, window
from app.browser.webrtc import WebRtcError
from app.peer import codes
from app.peer.fields import RefusedError
from app.ui.kit.controls import button, field
from app.ui.kit.copying import copyable, is_on_this_device

_QUIET_ZONE = 4  # the margin that the QR standard asks for
_MOST_IN_A_QR_CODE = 1200  # characters; a denser one cannot be scanned from a screen


def share_box(name: str, code: str, *, with_link: bool = True, with_qr_code: bool = True) -> Element:
    """A code as text, as a link and as a QR code. `name` is such as "Invite"."""
    is_local = is_on_this_device()
    link = codes.link(window.location.href, code)
    best = link if with_link and not is_local else code
    rows = [copyable(f"{name} code", code, primary=best == code)]
    if with_link:
        rows.insert(0 if best == link else 1, copyable(f"{name} link", link, primary=best == link))
    advice = "This copy of Kibitz is on your own device, so the link opens only here. Send the code."
    return el(
        "div.share",
        _qr_code(best, f"{name} as a QR code") if with_qr_code and len(best) <= _MOST_IN_A_QR_CODE else None,
        el(
            "div",
            *rows,
            button("Share…", lambda: _share(best), icon="upload")
            if hasattr(window.navigator, "share")
            else None,
            el("p.muted", advice) if with_link and is_local else None,
        ),
    )


def paste_form(label: str, submit_label: str, use: Callable[[str], Awaitable[object]]) -> Element:
    """A box for a friend's code. What `use` refuses is explained under it."""
    box = el(
        "input", type="text", autocomplete="off", autocapitalize="off", spellcheck="false", required=True
    )
    problem = el("p.note.problem", role="alert", hidden=True)
    send = el("button.button.primary", submit_label, type="submit")

    async def attempt() -> None:
        problem.hidden, send.disabled = True, True
        try:
            await use(str(box.value))
            box.value = ""
        except (RefusedError, WebRtcError) as refusal:
            set_text(problem, str(refusal))
            problem.hidden = False
            box.select()
        finally:
            send.disabled = False

    def submit(event: Event) -> Awaitable[None]:
        event.preventDefault()
        return attempt()

    return el("form.paste", el("div.with-button", field(label, box), send), problem, on_submit=submit)


async def _share(text: str) -> None:
    with contextlib.suppress(JsException):  # closing the share sheet is reported as an error
        await window.navigator.share(to_js({"text": text}))


def _qr_code(text: str, label: str) -> Element:
    import segno  # large, and most visits never need it

    matrix = segno.make_qr(text, error="l").matrix
    strokes = []
    for y, row in enumerate(matrix, _QUIET_ZONE):
        x = _QUIET_ZONE
        for is_dark, run in itertools.groupby(row):
            length = len(list(run))
            if is_dark:
                strokes.append(f"M{x} {y}h{length}v1h-{length}z")
            x += length
    size = len(matrix) + 2 * _QUIET_ZONE
    path = svg("path", d="".join(strokes))
    return svg("svg.qr-code", path, viewBox=f"0 0 {size} {size}", role="img", aria_label=label)
