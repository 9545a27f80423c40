"""Taking games and positions out: as a file, as text to copy, or as a link."""

from collections.abc import Sequence

import chess
import chess.pgn

from app.browser.dom import Element, el, set_text, window
from app.browser.files import copy_text, download
from app.core import tasks
from app.game.game import Game, Origin
from app.pgn import fen_link, game_file_name, pgn_link, safe_file_name, write_pgn
from app.pgn.convert import to_pgn
from app.review import is_reviewed, load_review
from app.ui.context import App
from app.ui.dialogs.handing_on import picture_button, print_button
from app.ui.kit.controls import button, field, switch
from app.ui.kit.dialogs import Dialog
from app.ui.kit.long_work import with_progress
from app.ui.kit.words import counted
from app.wording.annotate import annotate

PGN_TYPE = "application/x-chess-pgn"
_PREVIEW_LENGTH = 200_000  # a text box is slow beyond this


def open_export(app: App, game: Game | chess.pgn.Game, position: chess.Board | None = None) -> None:
    """The dialog for one game. `position` is the one on the board; by default, the game's last."""
    tasks.spawn(_export_game(app, game, position))


async def _export_game(
    app: App, game: Game | chess.pgn.Game, position: chess.Board | None, *, with_review: bool = True
) -> None:
    async def export_again(with_review: bool) -> None:
        dialog.close()
        await _export_game(app, game, position, with_review=with_review)

    with_opening = await app.openings.tagger()
    tree = with_opening(to_pgn(game) if isinstance(game, Game) else game)
    review_switch = None
    if isinstance(game, Game) and is_reviewed(game):
        review_switch = switch("Include the review", with_review, export_again)
        if with_review:
            annotate(tree, load_review(game))
    board = position or tree.end().board()
    text, page = write_pgn(tree), str(window.location.href)
    title = game.title if isinstance(game, Game) and game.origin is not Origin.IMPORTED else ""
    name = safe_file_name(title) if title else game_file_name(tree.headers)
    copier = _Copier()
    dialog = Dialog(
        "Export",
        review_switch,
        field("PGN", _text_box(text, rows=9)),
        el(
            "div.row",
            button("Download PGN", lambda: download(name, text, PGN_TYPE), icon="download", style="primary"),
            copier.button("PGN", text),
            copier.button("link", pgn_link(page, tree), icon="link"),
            print_button(tree),
        ),
        field("FEN", _text_box(board.fen(), rows=2)),
        el(
            "div.row",
            copier.button("FEN", board.fen()),
            copier.button("position link", fen_link(page, board), icon="link"),
            picture_button(board, tree),
        ),
        copier.element,
    )


async def export_games(app: App, ids: Sequence[str], name: str) -> None:
    """The dialog for many games, in one file that is named after `name`."""
    games = (await app.library.load(id) for id in ids)
    with_opening = await app.openings.tagger()
    steps = (write_pgn(with_opening(to_pgn(game))) if game else "" async for game in games)
    texts = await with_progress("Exporting games", steps, len(ids))
    if len(texts) < len(ids):
        return
    text, copier = "".join(texts), _Copier()
    Dialog(
        f"Export {counted(sum(map(bool, texts)), 'game')}",
        field("PGN", _text_box(text, rows=9)) if len(text) <= _PREVIEW_LENGTH else None,
        el(
            "p.muted",
            "Any chess program reads PGN. Reviews, progress and settings are kept only by a backup.",
        ),
        el(
            "div.row",
            button(
                "Download PGN",
                lambda: download(safe_file_name(name), text, PGN_TYPE),
                icon="download",
                style="primary",
            ),
            copier.button("PGN", text),
        ),
        copier.element,
    )


def copied_message(what: str, text: str) -> str:
    caveat = " It leads to this copy of Kibitz, on this device." if text.startswith("file:") else ""
    return f"Copied the {what}.{caveat}"


def _text_box(text: str, *, rows: int) -> Element:
    return el("textarea.code", text.strip(), rows=rows, readonly=True, spellcheck="false")


class _Copier:
    """Copy buttons that answer inside their dialog, where a toast would lie behind the backdrop."""

    def __init__(self) -> None:
        self._message = el("p.muted", aria_live="polite")
        self._by_hand = el("textarea.code", rows=2, readonly=True, hidden=True, aria_label="Text to copy")
        self.element = el("div.copied", self._message, self._by_hand)

    def button(self, what: str, text: str, *, icon: str = "copy") -> Element:
        return button(f"Copy {what}", lambda: self._copy(what, text), icon=icon)

    async def _copy(self, what: str, text: str) -> None:
        is_copied = await copy_text(text)
        self._by_hand.hidden = is_copied
        if not is_copied:
            set_text(
                self._message, "This browser does not let the page copy. Copy the selected text yourself."
            )
            self._by_hand.value = text
            self._by_hand.focus()
            self._by_hand.select()
        else:
            set_text(self._message, copied_message(what, text))
