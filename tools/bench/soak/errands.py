"""The ways to screens that chance alone would never reach."""

import random

from playwright.sync_api import expect

from app.pgn import write_pgn
from app.pgn.convert import to_pgn
from tools.driver import Driver
from tools.samples import random_game

_DAMAGED_GAME = '[White "Torn"]\n\n1. e4 e5 2. Ke3 *\n'


def import_several_games(driver: Driver, rng: random.Random) -> None:
    games = (random_game(rng.randrange(1, 30), rng.randrange(10**6)) for _ in range(5))
    driver.drop_file("games.pgn", text="".join(write_pgn(to_pgn(game)) for game in games) + _DAMAGED_GAME)
    expect(driver.page.locator(".game-count")).to_have_text("6 games")


def start_live_game(host: Driver, guest: Driver) -> None:
    """By the app's own codes, and with no server."""
    for driver in (host, guest):
        for address, title in (("about", "About"), ("friend", "Play a friend")):  # afresh, with no dialog
            expect(driver.open(address).page).to_have_title(f"{title} · Kibitz")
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
