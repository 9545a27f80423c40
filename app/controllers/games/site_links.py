"""Opening a pasted link to a game or a study on a chess site."""

import re

from app.controllers.device import Device
from app.pgn import Problem
from app.sites.addresses import game_id_in, study_id_in
from app.sites.client import SiteError, Trouble
from app.sites.games.lichess import game_pgn, study_pgn
from app.sites.http import LICHESS
from app.wording.sites import EXPORT_BY_HAND, OTHER_LINK

_LINK = re.compile(r"(?:https?://)?(?:www\.)?(?:lichess\.org|chess\.com)/\S*")


def is_site_link(text: str) -> bool:
    return bool(_LINK.fullmatch(text.strip()))


async def pgn_behind(device: Device, link: str) -> str | Problem:
    try:
        if id := study_id_in(link):
            return await study_pgn(device.client(LICHESS), id)
        if id := game_id_in(link):
            return await game_pgn(device.client(LICHESS), id)
    except SiteError as error:
        by_hand = error.trouble in (Trouble.REFUSED, Trouble.NO_ANSWER)
        return Problem(f"{error} {EXPORT_BY_HAND.format(site=LICHESS.title)}" if by_hand else str(error))
    return Problem(OTHER_LINK)
