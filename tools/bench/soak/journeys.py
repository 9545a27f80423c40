"""The ways to screens that chance alone would never reach."""

import random

from playwright.sync_api import expect

from app.pgn import write_pgn
from app.pgn.convert import to_pgn
from tools.driver import Driver
from tools.samples import random_game
from tools.stand_in.lichess_board import LichessBoard
from tools.stand_in.server import Loopback

REVIEWED_GAME = "reviewed"
_DAMAGED_GAME = '[White "Torn"]\n\n1. e4 e5 2. Ke3 *\n'


def _open_afresh(driver: Driver, address: str, title: str) -> None:
    """By way of another screen, so that no dialog is left open."""
    for each, name in (("about", "About"), (address, title)):
        expect(driver.open(each).page).to_have_title(f"{name} · Kibitz")


def open_review(driver: Driver) -> None:
    """Of one of the games that the user begins with."""
    driver.open(f"review/{REVIEWED_GAME}")


def start_workout(driver: Driver) -> None:
    _open_afresh(driver, "today", "Today")
    expect(driver.page.locator(".plan-items, #board")).to_be_attached()
    if driver.button("Start").count():
        driver.button("Start").click()


def start_lichess_game(driver: Driver, sites: Loopback, lichess: LichessBoard) -> None:
    sites.call(lichess.tokens.setdefault, "lip_Ada", "Ada")  # signing out revokes it
    _open_afresh(driver, "lichess", "Play on Lichess")
    if (token := driver.page.get_by_label("Your token")).count():
        token.fill("lip_Ada")
        driver.page.get_by_label("Keep me signed in").check()
        driver.button("Sign in").click()
    sites.call(lichess.challenge, "Bob", "Ada", {"clock.limit": "600", "clock.increment": "0"})
    driver.button("Accept").first.click()
    expect(driver.page.locator("#board")).to_be_visible()


def end_lichess_games(sites: Loopback, lichess: LichessBoard) -> None:
    """Or fair play would keep most screens closed."""
    for game in list(lichess.games.values()):
        if not game.is_over:
            sites.call(game.act, "Bob", ["resign"], {})


def import_several_games(driver: Driver, rng: random.Random) -> None:
    games = (random_game(rng.randrange(1, 30), rng.randrange(10**6)) for _ in range(5))
    driver.drop_file("games.pgn", text="".join(write_pgn(to_pgn(game)) for game in games) + _DAMAGED_GAME)
    expect(driver.page.locator(".game-count")).to_have_text("6 games")


def start_live_game(host: Driver, guest: Driver) -> None:
    """By the app's own codes, and with no server."""
    for driver in (host, guest):
        _open_afresh(driver, "friend", "Play a friend")
    host.page.get_by_label("15+10").check()
    host.button("Create invite").click()
    _pass_code(host, "Invite code", guest, "Invite or game link")
    guest.button("Join").click()
    _pass_code(guest, "Reply code", host, "Reply code")
    for driver in (host, guest):
        expect(driver.page.locator(".connection")).to_be_attached()
        expect(driver.page.locator(".connection")).to_be_hidden()


def _pass_code(sender: Driver, shown_as: str, receiver: Driver, field: str) -> None:
    box = receiver.page.get_by_label(field, exact=True)
    box.fill(sender.page.get_by_label(shown_as, exact=True).input_value())
    box.press("Enter")
