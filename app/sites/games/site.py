"""What the two sites have in common, and what can go wrong in asking them."""

import contextlib
import enum
import re
from collections.abc import AsyncGenerator, AsyncIterator
from typing import Any, NamedTuple, Protocol

from app.core.shallow_json import load_json
from app.sites.http import Http, NetworkError, Request, Response

SILENCE = 30  # seconds after which an answer counts as cut off
_NAME = re.compile(r"(?:\S*(?:lichess\.org/@|chess\.com/member)/|@)?([\w-]{2,30})(?:[/?#]\S*)?", re.ASCII)


class Trouble(enum.StrEnum):
    BAD_NAME = "bad name"
    NO_SUCH_NAME = "no such name"
    NOT_FOUND = "not found"
    RATE_LIMIT = "rate limit"
    REFUSED = "refused"
    NO_ANSWER = "no answer"
    CUT_OFF = "cut off"


class SiteError(Exception):
    def __init__(self, trouble: Trouble) -> None:
        super().__init__(trouble)
        self.trouble = trouble


class SiteGame(NamedTuple):
    """`time` orders it among the site's games, in the site's own unit. A variant has no `pgn`."""

    time: int
    pgn: str


Games = AsyncGenerator[SiteGame, None]


class Site(Protocol):
    """Its games come one request at a time, as both sites ask. They raise `SiteError`."""

    title: str
    host: str

    def newer(self, http: Http, name: str, time: int) -> Games:
        """The games after `time`, oldest first."""

    def older(self, http: Http, name: str, time: int | None, most: int) -> Games:
        """The games before `time`, or the latest ones, newest first."""

    def export_page(self, name: str) -> str:
        """Where the person can download the same games by hand."""


def user_name(text: str) -> str:
    """From a name, or the address of a profile. Raises `SiteError`."""
    if not (match := _NAME.fullmatch(text.strip())):
        raise SiteError(Trouble.BAD_NAME)
    return match[1]


@contextlib.asynccontextmanager
async def answer_to(http: Http, request: Request) -> AsyncIterator[Response]:
    """A successful response. Anything else, also while it is read, is a `SiteError`."""
    trouble = Trouble.NO_ANSWER
    try:
        async with http(request) as response:
            if response.status != 200:
                troubles = {404: Trouble.NOT_FOUND, 410: Trouble.NOT_FOUND, 429: Trouble.RATE_LIMIT}
                raise SiteError(troubles.get(response.status, Trouble.REFUSED))
            trouble = Trouble.CUT_OFF
            yield response
    except NetworkError:
        raise SiteError(trouble) from None


def read_object(text: str | bytes) -> dict[str, Any]:
    try:
        value = load_json(text)
    except ValueError:
        is_begun = text.lstrip()[:1] in ("{", b"{")
        raise SiteError(Trouble.CUT_OFF if is_begun else Trouble.REFUSED) from None
    if not isinstance(value, dict):
        raise SiteError(Trouble.REFUSED)
    return value


def read_game(data: object, time_field: str, variant_field: str, chess_variants: set[str]) -> SiteGame:
    if not isinstance(data, dict) or not isinstance(time := data.get(time_field), int):
        raise SiteError(Trouble.REFUSED)
    is_chess = variant_field not in data or str(data[variant_field]) in chess_variants
    return SiteGame(time, str(data.get("pgn") or "") if is_chess else "")
