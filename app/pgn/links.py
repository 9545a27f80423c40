"""Links that carry a position or a game in their fragment, which a browser sends to no server."""

import re
from urllib.parse import quote, unquote

import chess
import chess.pgn

from app.pgn.fen import FenError, read_fen
from app.pgn.problems import Problem
from app.pgn.reader import Reading, read_pgn
from app.pgn.writer import write_pgn

_LICHESS = re.compile(
    r"(?:https?://)?lichess\.org/(?:analysis|editor)/(?:(?P<kind>pgn)/|(?:standard/|fromPosition/|chess960/)?"
    r"(?=(?:\w{1,8}/){7}))(?P<value>[^?\s]+?)(?:#\d*)?(?:\?\S*)?"
)
_CHESS_COM = re.compile(
    r"(?:https?://)?(?:www\.)?chess\.com/analysis\?(?:\S*&)?(?P<kind>fen|pgn)=(?P<value>[^&\s]+)\S*"
)


def fen_link(page: str, board: chess.Board) -> str:
    """The address `page` with `#fen=…` as its fragment."""
    fen = board.shredder_fen() if board.chess960 else board.fen()
    return f"{page.partition('#')[0]}#fen={quote(fen)}"


def pgn_link(page: str, game: chess.pgn.Game) -> str:
    """The address `page` with `#pgn=…` as its fragment."""
    return f"{page.partition('#')[0]}#pgn={quote(write_pgn(game).strip(), safe='')}"


def parse_link(link: str) -> Reading | None:
    """What an address or a bare `#fragment` carries; a position comes as a game with no moves.

    None if it is no `#fen=` or `#pgn=` link, nor a site's address that holds a position or moves.
    """
    if site := _LICHESS.fullmatch(link.strip()) or _CHESS_COM.fullmatch(link.strip()):
        link = f"#{site['kind'] or 'fen'}={site['value']}"
    page, _, fragment = link.strip().partition("#")
    kind, equals, value = fragment.partition("=")
    if kind not in ("fen", "pgn") or not equals or len(page.split()) > 1:
        return None
    # Forms write a space as a plus. Where real spaces occur, a plus is a check.
    if not any(space in value for space in (" ", "%20", "_")):
        value = value.replace("+", " ")
    text = unquote(value)
    if kind == "pgn":
        return read_pgn(text if " " in text else text.replace("_", " "))
    game = chess.pgn.Game()
    try:
        game.setup(read_fen(text))
    except FenError as error:
        return Reading([], [Problem(str(error))])
    return Reading([game], [])
