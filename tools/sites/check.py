"""Makes calls that change nothing on Lichess and Chess.com, and prints each assumption as held or broken."""

import argparse
import http.client
import os
import re
import urllib.error
import urllib.request
from collections import Counter
from collections.abc import Mapping
from functools import partial

from app.sites.addresses import study_id_in, user_name_in
from app.sites.client import SiteError
from app.sites.http import CHESS_COM, LICHESS
from app.store.envelope import MALFORMED
from tools.sites.assumptions import Answer, BrokenError, Check, ChessComChecks, LichessChecks, UntriedError

_SECONDS = 30
_HEADERS = {"Origin": "null", "User-Agent": "Kibitz sites.check"}


class RestError(Exception):
    """The site has answered 429, so nothing more is asked of it."""


def get(address: str, path: str, headers: Mapping[str, str]) -> Answer:
    request = urllib.request.Request(address + path, headers={**_HEADERS, **headers})
    try:
        response = urllib.request.urlopen(request, timeout=_SECONDS)
    except urllib.error.HTTPError as refusal:
        response = refusal
    with response:
        if response.status == 429:
            raise RestError
        for_pages = response.headers.get("Access-Control-Allow-Origin") in ("*", "null")
        return Answer(response.status, for_pages, response.read().decode(errors="replace"))


def report(title: str, checks: Mapping[str, Check]) -> Counter[str]:
    print(title)
    outcomes: Counter[str] = Counter()
    is_resting = False
    for assumption, check in checks.items():
        outcome, why = "untried", "the site asks for a rest"
        try:
            if not is_resting:
                check()
                outcome, why = "held", ""
        except RestError:
            is_resting = True
        except UntriedError as lack:
            why = str(lack)
        except (OSError, http.client.HTTPException) as error:
            why = f"no answer came: {error}"
        except BrokenError as error:
            outcome, why = "BROKEN", str(error)
        except MALFORMED as error:
            outcome, why = "BROKEN", f"the answer has another shape: {error!r}"
        outcomes[outcome] += 1
        print(f"  {outcome:8}{assumption}{f' ({why})' if why else ''}", flush=True)
    return outcomes


def main(arguments: list[str], lichess: str = LICHESS.address, chess_com: str = CHESS_COM.address) -> int:
    parser = argparse.ArgumentParser(
        prog="run.py tool sites.check",
        description=__doc__,
        epilog="A token in LICHESS_TOKEN adds the account's calls. Seeks and play are not checked.",
    )
    parser.add_argument("name", help="a user who has played some games on both sites")
    parser.add_argument("--chess-com", metavar="NAME", help="the name there, if it is another")
    parser.add_argument("--private-study", metavar="LINK", default="", help="a private study on Lichess")
    options = parser.parse_args(arguments)
    try:
        names = (
            user_name_in(options.name, LICHESS),
            user_name_in(options.chess_com or options.name, CHESS_COM),
        )
    except SiteError as error:
        parser.error(str(error))
    study, token = study_id_in(options.private_study) or "", os.environ.get("LICHESS_TOKEN", "").strip()
    if options.private_study and not study:
        parser.error("A study's link looks like https://lichess.org/study/AbCd1234.")
    if not re.fullmatch(r"[\w-]*", token, re.ASCII):
        parser.error("LICHESS_TOKEN holds no token.")
    outcomes = report(LICHESS.title, LichessChecks(partial(get, lichess), names[0], token, study).all())
    outcomes += report(CHESS_COM.title, ChessComChecks(partial(get, chess_com), names[1]).all())
    print(f"{outcomes['held']} held, {outcomes['BROKEN']} broken, {outcomes['untried']} untried")
    if outcomes["BROKEN"]:
        print("Either site may treat this tool as a crawler. If so, try the same address in a browser.")
    return 1 if outcomes["BROKEN"] or not outcomes["held"] else 0
