"""Opening a pasted link to a game or a study on a chess site."""

import re

from app.pgn import Problem
from app.sites.games.lichess import Lichess, fetch_pgn, pgn_address
from app.sites.games.site import SiteError, Trouble
from app.sites.http import Http
from app.wording.sites import EXPORT_BY_HAND, OTHER_LINK, trouble_sentence

_LINK = re.compile(r"(?:https?://)?(?:www\.)?(?:lichess\.org|chess\.com)/\S*")


def is_site_link(text: str) -> bool:
    return bool(_LINK.fullmatch(text.strip()))


async def pgn_behind(http: Http, link: str) -> str | Problem:
    if (address := pgn_address(link)) is None:
        return Problem(OTHER_LINK)
    try:
        return await fetch_pgn(http, address)
    except SiteError as error:
        sentence = trouble_sentence(error.trouble, Lichess.title)
        if error.trouble in (Trouble.REFUSED, Trouble.NO_ANSWER):
            sentence += " " + EXPORT_BY_HAND.format(site=Lichess.title)
        return Problem(sentence)
