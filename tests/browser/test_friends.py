import dataclasses
import re

import chess
from playwright.sync_api import expect

from app.game.game import Player
from app.peer import by_link, codes
from app.peer.invites import Invite
from app.peer.match_conditions import Person
from tests.browser.inspection import faults_of
from tools.driver import NO_MDNS, PHONE, Saves

MARKUP = "<img src=x>"

BREAK = """() => {
    const send = RTCDataChannel.prototype.send;
    RTCDataChannel.prototype.send = () => {};
    window.heal = () => { RTCDataChannel.prototype.send = send; };
}"""

KEEP_CONNECTIONS = """self.RTCPeerConnection = class extends RTCPeerConnection {
    constructor(...options) { super(...options); self.connection = this; }
}"""
FAIL = """() => {
    Object.defineProperty(connection, "connectionState", {value: "failed"});
    connection.dispatchEvent(new Event("connectionstatechange"));
}"""
PASTE_ON_THE_PAGE = """text => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    document.body.dispatchEvent(new ClipboardEvent("paste", {clipboardData, bubbles: true}));
}"""


def value(tab, label):
    return tab.page.get_by_label(label, exact=True).input_value()


def paste(tab, label, text):
    box = tab.page.get_by_role("textbox", name=label, exact=True)
    box.fill(text)
    box.press("Enter")


def says(tab, text):
    expect(tab.page.get_by_text(text).locator("visible=true").last).to_be_visible()


def reply(inviter, invited):
    paste(inviter, "Reply code", value(invited, "Reply code"))
    for tab in (inviter, invited):
        expect(tab.page.locator("dialog")).to_have_count(0)
        expect(tab.page.locator("#board")).to_be_visible()
        expect(tab.page.locator(".connection")).to_be_hidden()


def play(first, second, line):
    for san in line.split():
        expect(first.page.locator(".connection")).to_be_hidden()
        count = first.moves.count()
        first.play(san)
        expect(second.moves).to_have_count(count + 1)
        first, second = second, first


def stored(tab):
    library = tab.saves().profile.games
    return [library.load(game.id) for game in library.summaries() if game.white.remote or game.black.remote]


def test_a_whole_live_game_with_a_break_a_reload_a_spectator_and_a_rematch(visit, hosted):
    host = visit(base=hosted, **NO_MDNS)
    host.page.evaluate(KEEP_CONNECTIONS + "; null")
    host.choose("Play a friend")
    host.page.get_by_label("Your name").fill(MARKUP)
    host.page.get_by_label("15+10").check()
    host.page.get_by_label("Rated").check()
    host.button("Create invite").click()
    expect(host.page.get_by_role("img", name="Invite as a QR code")).to_be_visible()
    assert faults_of(host, "invite") == []
    invite = value(host, "Invite link")
    assert not any(
        ".local" in address for address in Invite.from_payload(codes.decode(invite)[1]).endpoint.candidates
    )
    paste(host, "Reply code", invite)
    says(host, "This is not a reply")

    guest = visit("friend", **NO_MDNS, **PHONE)  # from disk
    paste(guest, "Invite or game link", invite[:-9])
    says(guest, "cut off or altered")
    paste(guest, "Invite or game link", invite)
    says(guest, f"{MARKUP} invites you to a live game. You have Black.")
    guest.page.get_by_role("dialog").get_by_label("Your name").fill("Guest")
    guest.button("Join").click()
    reply(host, guest)
    expect(guest.page.locator(".player-name")).to_have_text([MARKUP, "Guest"])

    play(host, guest, "e4 d5")
    guest.button("Take back").click()
    host.button("Accept").click()
    expect(guest.moves).to_have_count(1)
    play(guest, host, "e5")
    host.button("Offer draw").click()
    guest.button("Decline").click()
    says(host, "Guest declines the draw")

    guest.page.evaluate(BREAK)
    for tab in (host, guest):
        says(tab, "is lost. The clocks are paused")
    guest.page.evaluate("heal()")
    expect(host.page.locator(".connection")).to_be_hidden()
    play(host, guest, "Bc4")
    assert faults_of(host, "live") + faults_of(guest, "live") == []

    # The analysis board is no way round the ban on evaluation, and leaving the screen does not end the game.
    host.go("Games")
    host.button("Menu").first.click()
    host.button("Analyse").click()
    expect(host.button("Invite spectator")).to_be_visible()

    host.page.evaluate(FAIL)
    says(host, "Not connected to Guest")
    guest.reload()
    says(host, "The clocks are paused")
    guest.button("New invite").click()
    host.page.get_by_role("link", name="Paste an invite").click()
    paste(host, "Invite or game link", value(guest, "Invite code"))
    host.button("Resume").click()
    reply(guest, host)

    host.button("Invite spectator").click()
    spectator = visit(value(host, "Invite link").partition("#")[2], base=hosted, **NO_MDNS)
    spectator.button("Watch").click()
    reply(host, spectator)
    expect(spectator.moves).to_have_count(3)
    says(host, "1 watching")
    spectator.play("a6")

    play(guest, host, "Nc6 Qh5 Nf6 Qxf7#")
    for tab, winner in ((host, "You win"), (guest, f"{MARKUP} wins"), (spectator, f"{MARKUP} wins")):
        expect(tab.status).to_have_text(f"Checkmate! {winner}!")
        expect(tab.page.get_by_role("timer")).to_have_text(
            host.page.get_by_role("timer").all_inner_texts()[:: -1 if tab is guest else 1]
        )
    (hosts,), (guests,) = stored(host), stored(guest)
    assert (hosts.plies, hosts.result) == (guests.plies, guests.result)
    assert stored(spectator) == []
    says(host, "Your rating: ≈1100 +100")
    says(guest, "Your rating: ≈900")

    guest.button("Rematch").click()
    host.button("Accept").click()
    expect(guest.moves).to_have_count(0)
    play(guest, host, "d4")
    expect(spectator.moves).to_have_count(1)
    host.button("Resign").click()
    host.button("Resign").click()
    expect(guest.status).to_have_text(f"{MARKUP} resigned. You win!")
    assert len(stored(guest)) == 2
    expect(guest.page.locator(".player-rating")).to_have_text(["1100", "900"])
    guest.page.get_by_role("link", name="Review game").click()
    expect(guest.page.locator(".summary")).to_be_visible()


def test_when_no_connection_comes_the_cause_is_named(visit):
    host = visit("friend", **NO_MDNS)
    host.page.evaluate(KEEP_CONNECTIONS + "; null")
    host.button("Create invite").click()
    invite = Invite.from_payload(codes.decode(value(host, "Invite code"))[1])
    # A reply with no address: there is nobody to reach.
    nowhere = dataclasses.replace(invite.endpoint, user="else", role="active", candidates=())
    paste(host, "Reply code", invite.reply(Person("Guest"), nowhere, rated=False).code)
    says(host, "Connecting…")
    host.page.evaluate(FAIL)
    says(host, "No connection has come. Your friend's browser found no network")
    host.button("Play by link instead").click()
    expect(host.page.get_by_label("By link")).to_be_checked()
    assert stored(host) == []


def test_a_game_by_link(visit):
    white = visit("friend/link")
    white.page.get_by_label("Your name").fill(MARKUP)
    white.button("Start game").click()
    white.play("f3")
    first = value(white, "Game link")
    paste(white, "Their answer", first)
    says(white, "This is your own link")

    black = visit(first.partition("#")[2], **PHONE)
    says(black, f"{MARKUP} invites you to a game by link. You have Black.")
    black.button("Join").click()
    expect(black.moves).to_have_count(1)
    black.play("e5")
    assert faults_of(black, "link") == []
    white.page.evaluate(PASTE_ON_THE_PAGE, value(black, "Game code"))
    expect(white.moves).to_have_count(2)
    white.play("g4")
    white.button("Offer draw").click()
    second = value(white, "Game link")

    for link, message in (
        (second[:-4], "cut off or altered"),
        (first, "Nothing has changed"),
        (second, "offers a draw"),
    ):
        black.page.goto(link)
        says(black, message)
        assert len(stored(black)[0].plies) == (3 if link == second else 2)
    black.play("Qh4#")
    white.page.goto(value(black, "Game link"))
    expect(white.status).to_have_text("Checkmate! Player wins!")
    expect(white.page.get_by_role("link", name="Review game")).to_be_visible()


def test_bad_server_settings_are_named_and_play_by_link_is_offered(visit):
    game = by_link.new_game("0123456789ab", 0, chess.WHITE, Player("Me"), "Someone")
    saves = Saves()
    saves.profile.games.save(game)
    tab = visit("settings", saves=saves)
    tab.page.get_by_text("Servers for friends").click()
    tab.button("Test servers").click()
    says(tab, "No server is entered")
    tab.page.get_by_label("STUN server").fill("not an address")
    tab.button("Test servers").click()
    says(tab, "should look like")
    tab.open("friend")
    expect(tab.page.get_by_role("link", name=re.compile("Someone.*your turn"))).to_be_visible()
    tab.button("Create invite").click()
    says(tab, "Correct it in Settings")
    expect(tab.button("Play by link instead")).to_be_visible()
