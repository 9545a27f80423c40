"""White's winning chances through the game, with the time that each move took beneath."""

from collections.abc import Callable

from app.browser.dom import Element, Event, el, fill, set_attribute, svg
from app.game.game import Game
from app.review import Review

_LEAST_FULL_BAR = 5  # seconds; without it, a game of instant moves would look like deep thought


class Graph:
    """One unit across is one ply. Press or drag to choose a move; the arrow keys work as everywhere."""

    def __init__(self, game: Game, on_choose: Callable[[int], None]) -> None:
        self._plies = len(game.plies)
        self._on_choose = on_choose
        self._current = 0
        self._pending = svg("rect.graph-pending", y=-10, height=120)
        self._area = svg("path.graph-white")
        self._dots = svg("g")
        self._cursor = el("div.graph-cursor")
        middle = svg("path.graph-middle", d=f"M0 50H{self._plies}")
        self.element = el(
            "div.graph",
            self._canvas("graph-chances", self._area, self._pending, middle, self._dots),
            self._times(game),
            self._cursor,
            role="slider",
            tabindex=0,
            aria_label="Evaluation graph",
            aria_valuemin=0,
            aria_valuemax=self._plies,
            on_pointerdown=self._point,
            on_pointermove=self._point,
        )

    def show(self, review: Review) -> None:
        known = [
            (ply, each) for ply in range(self._plies + 1) if (each := review.white_chances(ply)) is not None
        ]
        first = known[0][0] if known else self._plies
        outline = "".join(f"L{ply} {100 - chances:.1f}" for ply, chances in known)
        set_attribute(self._area, "d", f"M{first} 100{outline}V100z")
        set_attribute(self._pending, "width", first)
        heights = dict(known)
        # A round cap on a line of no length stays round however the graph is stretched.
        dots = (
            svg(f"path.graph-dot.grade-{move.grade}", d=f"M{move.ply} {100 - heights[move.ply]:.1f}h0")
            for move in review.moves()
            if move.grade.is_serious or move.grade.is_praise
        )
        fill(self._dots, *dots)

    def point_at(self, ply: int, description: str) -> None:
        self._current = ply
        self._cursor.style.left = f"{100 * ply / self._plies:.2f}%"
        set_attribute(self.element, "aria-valuenow", ply)
        set_attribute(self.element, "aria-valuetext", description)

    def _canvas(self, name: str, *content: Element) -> Element:
        box = f"0 0 {self._plies} 100"
        return svg(f"svg.{name}", *content, viewBox=box, preserveAspectRatio="none", aria_hidden=True)

    def _times(self, game: Game) -> Element | None:
        """White's bars rise from the middle, and Black's hang from it."""
        spent = [ply.spent or 0 for ply in game.plies]
        if not any(spent):
            return None
        longest, white_starts = max(_LEAST_FULL_BAR, *spent), game.board.root().turn
        width = min(1.2, self._plies / 40)
        bars = {True: "", False: ""}
        for index, seconds in enumerate(spent):
            is_white = white_starts == (index % 2 == 0)
            height = (-50 if is_white else 50) * (seconds / longest) ** 0.5
            bars[is_white] += f"M{index + 1 - width / 2:.2f} 50v{height:.0f}h{width:.2f}V50z"
        paths = svg("path.time-white", d=bars[True]), svg("path.time-black", d=bars[False])
        return el("div.graph-times", self._canvas("graph-bars", *paths), el("span", "Time per move"))

    def _point(self, event: Event) -> None:
        if event.buttons != 1:
            return
        box = self.element.getBoundingClientRect()
        ply = round((event.clientX - box.left) / box.width * self._plies)
        if ply != self._current or event.type == "pointerdown":
            self._on_choose(ply)
