"""The Lichess account that a profile is signed in to, with its ratings."""

from app.browser.dom import Element, el
from app.sites.lichess_play.sign_in import Account


def account_card(account: Account, action: Element) -> Element:
    figures = [
        el("div", el("dt", speed.capitalize()), el("dd", str(rating)))
        for speed, rating in account.ratings.items()
    ]
    return el(
        "section.card",
        el("header.lichess-head", el("div", el("p.muted", "On Lichess"), el("h2", account.name)), action),
        el("dl.lichess-ratings", *figures) if figures else None,
    )
