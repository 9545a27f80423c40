"""Whole games against the stand-in for Lichess, which the page reaches under the real host name."""

import chess
from playwright.sync_api import expect

from tests.browser.inspection import faults_of
from tools.driver import PHONE
from tools.stand_in.lichess_board import LichessBoard


def bob_plays(sites, game, san):
    sites.call(lambda: game.act("Bob", ["move", game.board.parse_san(san).uci()], {}))


def test_sign_in_seek_play_through_breaks_and_review(visit, sites, hosted):
    sites.stand_ins.append(lichess := LichessBoard("Ada", "Bob"))
    app = visit("lichess", base=hosted, sites=sites, service_workers="block")
    assert not sites.requests
    with app.page.expect_navigation(url=lambda address: "state=" in address):
        app.button("Sign in with Lichess").click()
    expect(app.page.get_by_role("heading", name="Ada")).to_be_visible()
    assert app.page.url == f"{hosted}#lichess"
    other_tab = visit("analyse", beside=app, sites=sites)
    app.page.bring_to_front()

    app.page.get_by_text("Rated", exact=True).click()
    app.button("Find an opponent").dblclick()
    expect(app.button("Cancel")).to_be_visible()
    faults = faults_of(app, "lichess", ["light"])
    sites.call(lichess.seek, "Bob", {"rated": "true", "time": "10", "increment": "0"})
    expect(app.page.locator("#board")).to_be_visible()
    game = lichess.games["Game0001"]
    expect(other_tab.page.get_by_text("Lichess forbids all help")).to_be_visible()
    faults += faults_of(other_tab, "no-help", ["light"])

    def exchange(own, reply):
        app.play(own)
        wait_for(app, lambda: game.board.turn == chess.BLACK)
        bob_plays(sites, game, reply)
        expect(app.page.locator("#board")).to_have_attribute("data-fen", chess.Board(game.board.fen()).fen())

    exchange("e4", "e5")
    sites.call(game.act, "Bob", ["chat"], {"room": "player", "text": "<b>hello</b>"})
    expect(app.page.get_by_role("log", name="Chat")).to_have_text("Bob <b>hello</b>")
    sites.call(lichess.streams["Ada", game.id].cut)
    expect(app.page.get_by_text("Reconnecting…")).to_be_visible()
    expect(app.page.get_by_text("Reconnecting…")).to_be_hidden()
    exchange("Bc4", "Nc6")
    app.reload()
    expect(app.moves).to_have_count(4)
    expect(app.page.get_by_role("log", name="Chat")).to_have_text("Bob <b>hello</b>")
    exchange("Qh5", "Nf6")
    faults += faults_of(app, "lichess-game", ["dark"])
    app.play("Qxf7#")
    expect(app.page.get_by_text("Your rapid rating: 1506")).to_be_visible()
    expect(other_tab.page).to_have_title("Analyse · Kibitz")
    app.page.get_by_role("link", name="Review game").click()
    expect(app.page).to_have_title("Review · Kibitz")
    assert len(game.moves_received) == 7
    assert not faults, "\n".join(faults)


def test_from_a_file_on_a_phone_watch_then_use_a_token_and_accept_a_challenge(visit, sites):
    sites.stand_ins.append(lichess := LichessBoard("Ada", "Bob", "Cy"))
    watched = sites.call(lichess.start_game, "Bob", "Cy", {"clock.limit": "600"})
    app = visit("lichess", sites=sites, **PHONE)
    app.page.get_by_role("link", name="Lichess TV").tap()
    expect(app.page.locator(".player-name").first).to_have_text("Cy")
    bob_plays(sites, watched, "d4")
    expect(app.moves).to_have_count(1)
    faults = faults_of(app, "watch", ["light"])
    app.page.get_by_role("link", name="Lobby").tap()

    app.page.get_by_label("Your token").fill(" lip_Ada ")
    app.page.keyboard.press("Enter")
    sites.call(lichess.challenge, "Bob", "Ada", {"clock.limit": "180", "clock.increment": "2"})
    expect(app.button("Accept")).to_be_visible()
    faults += faults_of(app, "lichess", ["light"])
    app.button("Accept").tap()
    expect(app.button("Abort")).to_be_visible()
    faults += faults_of(app, "lichess-game", ["light"])
    assert "lip_Ada" not in str(app.saves().items)
    app.button("Abort").tap()
    expect(app.status).to_have_text("The game was aborted.")
    app.go("Profile")
    expect(app.page.locator(".lichess-ratings")).to_contain_text("Rapid1500")
    app.go("Play")
    app.play("e4")
    app.button("New game").tap()
    expect(app.page.get_by_role("link", name="On Lichess")).to_have_attribute("href", "#lichess")
    assert not faults, "\n".join(faults)


def test_a_game_that_ended_while_kibitz_was_closed_is_told_at_the_start(visit, sites):
    sites.stand_ins.append(lichess := LichessBoard("Ada", "Bob"))
    game = sites.call(lichess.start_game, "Bob", "Ada", {"days": "3"})
    bob_plays(sites, game, "e4")
    app = visit("lichess", sites=sites)
    expect(app.page.get_by_text("asks Lichess for your running games")).to_be_visible()
    app.page.get_by_label("Keep me signed in").check()
    app.page.get_by_label("Your token").fill("lip_Ada")
    app.button("Sign in").click()
    app.page.get_by_role("link", name="Bob").click()
    app.play("e5")
    wait_for(app, lambda: game.board.turn == chess.WHITE)
    app.go("Games")
    sites.call(game.finish, "resign", chess.BLACK)
    expect(app.reload().page.locator(".toast")).to_contain_text(
        "against Bob has ended. Bob resigned. You win!"
    )
    expect(app.page.locator("main")).to_contain_text("resignation")
    app.page.locator(".toast").get_by_role("button", name="Review").click()
    expect(app.page).to_have_title("Review · Kibitz")


def wait_for(app, condition):
    for _ in range(1000):
        if condition():
            return
        app.page.wait_for_timeout(30)
    raise AssertionError("the stand-in never got the move")
