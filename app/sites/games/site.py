"""What the two sites have in common."""

from collections.abc import AsyncGenerator, Collection
from typing import NamedTuple, Protocol

from app.sites.client import Client
from app.sites.http import Host
from app.wording.sites import REFUSED


class SiteGame(NamedTuple):
    """`time` orders it among the site's games, in the site's own unit. A variant has no `pgn`."""

    time: int
    pgn: str


class Pending(NamedTuple):
    """Games that cannot be had yet. The site knows them again by `name`."""

    name: str


Games = AsyncGenerator[SiteGame | Pending, None]


class Site(Protocol):
    """Its games raise `SiteError`."""

    host: Host

    def newer(self, client: Client, name: str, time: int) -> Games:
        """The games after `time`, oldest first."""

    def older(self, client: Client, name: str, time: int | None, most: int) -> Games:
        """The games before `time`, or the latest ones, newest first."""

    def again(self, client: Client, name: str, pending: Collection[str]) -> Games:
        """What has come of those that were pending, and all that is pending now."""

    def still_to_come(self, pending: Collection[str]) -> str:
        """In words."""

    def export_page(self, name: str) -> str:
        """Where the person can download the same games by hand."""


def read_game(client: Client, data: object, time_field: str, variant_field: str) -> SiteGame:
    if not isinstance(data, dict) or not isinstance(time := data.get(time_field), int):
        raise client.error(REFUSED)
    is_chess = data.get(variant_field, "chess") in ("chess", "standard", "chess960", "fromPosition")
    return SiteGame(time, str(data.get("pgn") or "") if is_chess else "")
