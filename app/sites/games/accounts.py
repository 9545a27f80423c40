"""The names whose games a profile has fetched, and how far each fetch got."""

from dataclasses import astuple, dataclass, field
from typing import Any

from app.sites.games.chess_com import ChessCom
from app.sites.games.lichess import Lichess
from app.sites.games.site import Site
from app.store.profiles import Profile

SITES: dict[str, Site] = {"lichess": Lichess(), "chess-com": ChessCom()}


@dataclass
class Account:
    """Every game from `oldest` to `newest` is here, but for what is `pending`.

    `owed` older ones were asked for and have not come. The first account may have given the profile
    its name, and a starting rating.
    """

    site_id: str
    name: str
    oldest: int | None = None
    newest: int | None = None
    owed: int = 0
    gave_name: bool = False
    gave_rating: int = 0
    pending: list[str] = field(default_factory=list)

    @property
    def site(self) -> Site:
        return SITES[self.site_id]

    @property
    def key(self) -> str:
        return f"{self.site_id}/{self.name.casefold()}"

    def extend_to(self, time: int) -> None:
        self.oldest, self.newest = min(time, self.oldest or time), max(time, self.newest or time)


def _account(key: str, value: Any) -> Account:
    name, oldest, newest, owed, gave_name, gave_rating = (*value, True, 0)[:6]
    if (site_id := key.partition("/")[0]) not in SITES:
        raise ValueError(f"{site_id} is no site")
    # Version 2 noted nothing as pending, and so passed over the games that were running.
    pending = value[6] if len(value) > 6 else [f"{oldest}-{newest}"] * (site_id == "lichess")
    fetched = int(oldest), int(newest), int(owed)
    return Account(site_id, str(name), *fetched, bool(gave_name), int(gave_rating), list(map(str, pending)))


class Accounts:
    def __init__(self, profile: Profile) -> None:
        self._document = profile.document("site-accounts")

    def all(self) -> list[Account]:
        return list(self._document.parsed(_account).values())

    def named(self, site_id: str, name: str) -> Account:
        """A new one, if no game of that name has come yet."""
        new = Account(site_id, name)
        return self._document.parsed(_account).get(new.key, new)

    def keep(self, account: Account) -> None:
        if account.newest is not None:
            self._document.set(account.key, list(astuple(account))[1:])

    def forget(self, account: Account) -> None:
        self._document.set(account.key, None)
