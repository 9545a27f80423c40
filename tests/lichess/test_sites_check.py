"""`run.py tool sites.check`, on the stand-ins alone."""

from dataclasses import replace

import pytest

from tools.sites.check import main
from tools.stand_in.game_archives import Archived, Archives
from tools.stand_in.lichess_board import LichessBoard
from tools.stand_in.server import loopback


def archives(tag, address):
    games = [Archived(1_700_000_000 + hour * 3600, "") for hour in range(7)]
    pgn = '[{} "{}"]\n\n1. e4 e5 1-0'.format
    games = [replace(game, pgn=pgn(tag, address.format(game=game))) for game in games]
    return Archives("Ada", games, private_studies={"Private1"})


@pytest.fixture
def check(monkeypatch, capsys):
    monkeypatch.setenv("LICHESS_TOKEN", "lip_Ada")
    monkeypatch.setenv("no_proxy", "127.0.0.1")

    def check(change=lambda request, reply: reply):
        lichess = archives("Site", "https://lichess.org/{game.id}")
        chess_com = archives("Link", "https://www.chess.com/game/live/{game.time}")

        async def sites(request):
            return change(request, await (chess_com if "/pub/" in request.url else lichess)(request))

        with loopback(tls=False) as server:
            server.stand_ins += [sites, LichessBoard("Ada")]
            here = f"http://127.0.0.1:{server.port}"
            status = main(["Ada", "--private-study", "lichess.org/study/Private1"], here, here)
        assert {request.method for request in server.requests} == {"GET"}
        return status, capsys.readouterr().out, server.requests

    return check


def test_all_assumptions_hold_on_the_stand_ins(check):
    status, printed, _ = check()
    assert status == 0 and "15 held, 0 broken, 0 untried" in printed and "lip_Ada" not in printed


@pytest.mark.parametrize(
    ("part", "changes", "line"),
    [
        ("/pub/", {"for_pages": False}, "BROKEN  a page may list the months"),
        ("/api/games/", {"status": 404}, "BROKEN  games come without a token"),
        ("finished=false", {"body": b'{"status": "mate"}'}, "BROKEN  `finished=false`"),
        ("Private1", {"status": 404}, "BROKEN  a private study"),
        ("/game/export/", {"body": b"<html>"}, "BROKEN  a page may export one game"),
    ],
)
def test_a_site_that_differs_breaks_the_assumption(check, part, changes, line):
    status, printed, _ = check(
        lambda request, reply: replace(reply, **changes) if reply and part in request.url else reply
    )
    assert status == 1 and line in printed


def test_after_a_429_nothing_more_is_asked_of_that_site(check):
    _, printed, requests = check(lambda _, reply: reply and replace(reply, status=429))
    assert len(requests) == 2 and "0 held, 0 broken, 15 untried" in printed
