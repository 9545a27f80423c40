"""PyScript compiles and runs this file at every start, so it is kept short."""

from app.browser.dom import window
from app.wiring import start

try:
    start()
except Exception as error:
    window.kibitz.failToStart(repr(error))
    raise
