"""Turns mouse, touch and pen events on the board into presses, drags and drawn arrows."""

from dataclasses import dataclass
from typing import Protocol

import chess
from chess.pgn import Arrow

from app.browser.dom import Element, Event, document, on
from app.drawing.geometry import BOARD, Geometry, Point

_RIGHT_BUTTON = 2
_RIGHT_BUTTON_HELD = 2
_DRAG_DISTANCE = 5  # less than this is a trembling click


class GestureTarget(Protocol):
    def press(self, square: chess.Square) -> bool:
        """Says whether the piece there may now be dragged."""

    def drag(self, point: Point) -> None: ...

    def release(self, square: chess.Square | None) -> None:
        """Ends a press that allowed a drag; None is off the board, or cancelled."""

    def sketch(self, arrow: Arrow | None, *, done: bool) -> None: ...


@dataclass
class _Gesture:
    pointer: int
    square: chess.Square
    start: Point
    drawing: bool
    moved: bool = False


class Gestures:
    def __init__(self, surface: Element, geometry: Geometry, target: GestureTarget) -> None:
        self._surface = surface
        self._geometry = geometry
        self._target = target
        self._gesture: _Gesture | None = None
        on(surface, "pointerdown", self._down)
        on(surface, "pointermove", self._move)
        on(surface, "pointerup", self._up)
        on(surface, "pointercancel", lambda _: self.cancel())
        on(surface, "contextmenu", lambda event: event.preventDefault())
        # A click must not focus a square: the arrow keys would stop stepping through the game.
        on(surface, "mousedown", lambda event: event.preventDefault())

    def cancel(self) -> None:
        gesture, self._gesture = self._gesture, None
        if gesture and gesture.drawing:
            self._target.sketch(None, done=True)
        elif gesture:
            self._target.release(None)

    def _point(self, event: Event) -> Point:
        box = self._surface.getBoundingClientRect()
        scale = BOARD / (box.width or 1)
        return (event.clientX - box.left) * scale, (event.clientY - box.top) * scale

    def _down(self, event: Event) -> None:
        self.cancel()  # a second finger puts the piece back
        point = self._point(event)
        square = self._geometry.square_at(point)
        if square is None or not event.isPrimary or event.button not in (0, _RIGHT_BUTTON):
            return
        document.activeElement.blur()
        drawing = event.button == _RIGHT_BUTTON
        if drawing or self._target.press(square):
            self._gesture = _Gesture(event.pointerId, square, point, drawing)
            if event.isTrusted:
                self._surface.setPointerCapture(event.pointerId)

    def _move(self, event: Event) -> None:
        gesture = self._gesture
        if gesture is None or event.pointerId != gesture.pointer:
            return
        point = self._point(event)
        if gesture.drawing:
            self._target.sketch(self._arrow(gesture, event), done=False)
        elif event.buttons & _RIGHT_BUTTON_HELD:
            self.cancel()
        elif gesture.moved or abs(complex(*point) - complex(*gesture.start)) > _DRAG_DISTANCE:
            gesture.moved = True
            self._target.drag(point)

    def _up(self, event: Event) -> None:
        gesture = self._gesture
        if gesture is None or event.pointerId != gesture.pointer:
            return
        self._gesture = None
        if gesture.drawing:
            self._target.sketch(self._arrow(gesture, event), done=True)
        else:
            self._target.release(self._geometry.square_at(self._point(event)))

    def _arrow(self, gesture: _Gesture, event: Event) -> Arrow | None:
        head = self._geometry.square_at(self._point(event))
        color = ("green", "red", "blue", "yellow")[(event.shiftKey or event.ctrlKey) + 2 * event.altKey]
        return None if head is None else Arrow(gesture.square, head, color=color)
