"""HTTP through `fetch`, with no cookies and no referrer."""

import contextlib
from collections.abc import AsyncIterator
from typing import Any
from urllib.parse import urlencode

from pyodide.ffi import JsException

from app.browser.dom import to_js, window
from app.sites.http import NetworkError, Request, Response


@contextlib.asynccontextmanager
async def fetch(request: Request) -> AsyncIterator[Response]:
    abort, headers = window.AbortController.new(), dict(request.headers)
    options = {"method": request.method, "headers": headers, "signal": abort.signal}
    options |= {"credentials": "omit", "referrerPolicy": "no-referrer"}
    if request.form is not None:
        headers["Content-Type"], options["body"] = (
            "application/x-www-form-urlencoded",
            urlencode(request.form),
        )
    try:
        try:
            answer = await window.fetch(request.url, to_js(options))
        except JsException:
            raise NetworkError("No answer came.") from None
        yield Response(answer.status, _chunks(answer.body))
    finally:
        abort.abort()


async def _chunks(body: Any) -> AsyncIterator[bytes]:
    reader = body and body.getReader()
    while reader:
        try:
            piece = await reader.read()
        except JsException:
            raise NetworkError("The answer broke off.") from None
        if piece.done:
            return
        yield bytes(piece.value.to_bytes())
