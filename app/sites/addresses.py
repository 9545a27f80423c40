"""Players, games and studies, as people type or paste them."""

import re

from app.sites.client import SiteError, Trouble
from app.sites.http import Host
from app.wording.sites import BAD_NAME

_NAME = re.compile(r"(?:\S*(?:lichess\.org/@|chess\.com/member)/|@)?([\w-]{2,30})(?:[/?#]\S*)?", re.ASCII)
_SITE = r"(?:https?://)?(?:www\.)?lichess\.org/"
_ID = "[A-Za-z0-9]{8}"
# A player's own link to a game has four more characters, which are secret and are not sent.
_GAME = re.compile(rf"(?:{_SITE})?({_ID})(?:[\w-]{{4}})?(?:/white|/black)?/?(?:[?#]\S*)?")
_STUDY = re.compile(rf"{_SITE}study/({_ID}(?:/{_ID})?)/?(?:[?#]\S*)?")
_PAGES = {"analysis", "training", "practice", "streamer", "features", "insights"}


def user_name_in(typed: str, host: Host) -> str:
    """From a name, or the address of a profile. Raises `SiteError`."""
    if not (found := _NAME.fullmatch(typed.strip())):
        raise SiteError(BAD_NAME.format(site=host.title), Trouble.BAD_NAME)
    return found[1]


def game_id_in(typed: str) -> str | None:
    """From the link to a game on Lichess, or its id."""
    found = _GAME.fullmatch(typed.strip())
    return found[1] if found and found[1] not in _PAGES else None


def study_id_in(link: str) -> str | None:
    """With the chapter's after a slash, if the link has that."""
    found = _STUDY.fullmatch(link.strip())
    return found[1] if found else None
