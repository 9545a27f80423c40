import re
import struct
import time

import chess
from playwright.sync_api import expect

from app.game.game import Player
from app.game.result import Reason, Result
from app.train.exercise import Outcome
from app.train.history import History
from app.train.puzzle import read_puzzles, write_puzzles
from app.train.repeats import Card
from app.train.results import record_outcome
from tests.games import game_after
from tests.train.examples import FORK, PIN, TWO_MATES
from tools.driver import PHONE, Saves
from tools.paths import DATA

SHIPPED = {puzzle.id: puzzle for puzzle in read_puzzles((DATA / "puzzles.csv").read_text(encoding="utf-8"))}


def my_turn(tab):
    tab.page.locator(".feedback[data-your-move]").wait_for()


def link(tab, name):
    return tab.page.get_by_role("link", name=name, exact=True)


def title(tab):
    return tab.page.locator("[data-puzzle]")


def shown_puzzle(tab):
    my_turn(tab)
    return SHIPPED[title(tab).get_attribute("data-puzzle")]


def solve(tab, puzzle):
    for move in puzzle.moves[1::2]:
        my_turn(tab)
        tab.page.get_by_label("Type a move").fill(move)
        tab.page.keyboard.press("Enter")


def upload(tab, name, data):
    tab.page.locator("dialog input[type=file]").set_input_files(
        {"name": name, "mimeType": "application/octet-stream", "buffer": data}
    )


def zstandard(data):
    """As Lichess's file is laid out: a skippable frame before each real one. The blocks are stored raw."""
    frames = b""
    for start in range(0, len(data), 100):
        piece = data[start : start + 100]
        frames += struct.pack("<III", 0x184D2A50, 4, 0) + struct.pack("<IBB", 0xFD2FB528, 0x20, len(piece))
        frames += (len(piece) << 3 | 1).to_bytes(3, "little") + piece
    return frames


def test_rated_puzzles_with_a_failure_a_hint_and_the_history(visit):
    tab = visit("puzzles")
    page, strip = tab.page, tab.page.locator(".standing")
    first = shown_puzzle(tab)
    expect(tab.status).to_contain_text("Find the best move for")
    assert shown_puzzle(tab.reload()) == first
    solve(tab, first)
    expect(tab.status).to_have_text("Solved!")
    expect(strip).to_have_text(re.compile(r"≈\d+\+\d+Streak1"))
    expect(page.locator(".stage-top")).to_contain_text(f"Rating ≈{first.rating}")
    tab.button("Analyse").click()
    expect(page).to_have_title("Analyse · Kibitz")
    page.go_back()
    expect(tab.status).to_have_text("Solved!")
    tab.button("Next puzzle").dblclick()  # the second half lands on Hint or Show solution
    assert shown_puzzle(tab) != first and page.evaluate("getSelection().toString()") == ""
    expect(tab.status).to_contain_text("Find the best move for")

    page.get_by_label("Theme").select_option("skewer")
    page.get_by_label("Difficulty").select_option("easy")
    second = shown_puzzle(tab)
    assert "skewer" in second.themes and 900 <= second.rating < 1200
    tab.button("Hint").click()
    expect(page.locator(f'#board .circle[data-at="{second.moves[1][:2]}"]')).to_be_visible()
    tab.button("Show solution").click()
    expect(tab.status).to_have_text("That was the solution.")
    expect(tab.moves).to_have_count(len(second.moves))
    expect(page.locator(".lesson")).to_contain_text("must step aside")
    expect(page.locator(".lesson")).to_contain_text("It returns in 10 minutes.")
    expect(strip).to_have_text(re.compile(r"≈\d+Streak0"))  # a newcomer is shown no fall

    link(tab, "Daily").click()
    expect(page.locator(".stage-top")).to_have_text("Daily puzzle")
    tab.choose("History")
    expect(page.locator(".tries strong")).to_have_text(["Failed", "Solved"])
    page.locator(".tries a").last.click()
    expect(title(tab)).to_have_text("PuzzleRepeat")
    assert shown_puzzle(tab) == first


def test_a_failed_puzzle_returns_as_a_repeat_and_other_tabs_follow(visit, new_tab):
    saves = Saves()
    record_outcome(saves.profile, Card(TWO_MATES), Outcome.FAILED, time.time() - 3600)
    other = visit("settings", saves=saves, **PHONE)
    expect(link(other, "Train 1 due")).to_be_visible()
    tab = new_tab(beside=other).open("puzzles")
    my_turn(tab)
    expect(tab.page.locator(".stage-top")).to_contain_text("Repeat")
    tab.play("Ra7")
    expect(tab.status).to_have_text("Ra7 is not the move.")
    my_turn(tab)
    tab.play("Rb8#")  # the line has the other rook
    expect(tab.status).to_have_text("Solved, after a wrong move.")
    assert tab.page.evaluate("document.documentElement.scrollWidth") == 360
    assert History(tab.saves().profile).rating.results == 1
    expect(link(other, "Train")).to_be_visible()
    tab.button("Next puzzle").click()
    expect(tab.page.get_by_role("heading", name="All caught up")).to_be_visible()


def test_importing_lichess_puzzles(visit):
    tab = visit("puzzles")
    findings = tab.page.locator("dialog .findings")
    tab.choose("Import puzzles")
    upload(tab, "games.pgn", b"1. e4 e5 *")
    expect(findings).to_contain_text("not a Lichess puzzle file")
    upload(tab, "puzzles.csv", (write_puzzles([FORK]) + "<b>,8/8,e2e4,900,\n").encode())
    expect(findings).to_contain_text("Imported 1 puzzle.Skipped 1 bad row.Line 3: puzzle <b>.")
    packed = zstandard(write_puzzles([FORK, PIN, TWO_MATES]).encode())
    upload(tab, "puzzles.csv.zst", packed[:-5])
    expect(findings).to_contain_text("cut short")
    upload(tab, "puzzles.csv.zst", packed)
    expect(findings).to_contain_text("Imported 2 puzzles. Passed over 1 that you already have.")
    tab.button("Done").click()
    expect(tab.page.get_by_label("Source")).to_have_value("imported")

    tab.reload()
    tab.page.get_by_label("Theme").select_option("pin")
    expect(title(tab)).to_have_attribute("data-puzzle", "pin")
    solve(tab, PIN)
    expect(tab.page.locator(".stage-top")).to_have_text("PuzzleRating 1000You ≈1100 +100")
    tab.choose("Import puzzles")
    tab.button("Remove them").click()
    expect(findings).to_contain_text("removed")
    tab.button("Done").click()
    expect(title(tab)).to_have_attribute("data-puzzle", re.compile("^kz-"))


def test_review_all_asks_who_you_are_pauses_and_resumes_after_a_reload(visit):
    lost = {"source": "*", "white": Player("Knightly")}
    games = [
        game_after("e4 e5 Bc4 Nc6 Qh5 Nf6 d3", id="a", black=Player("Ann"), **lost),
        game_after("d4 d5 Bh6", id="b", black=Player("Ben"), **lost),
    ]
    for game in games:
        game.result = Result(chess.BLACK, Reason.RESIGNATION)
    tab = visit("games", saves=Saves(*games))
    control = tab.page.locator(".review-all")
    expect(control).to_contain_text("2 games not reviewed yet")
    tab.button("Review all").click()
    expect(tab.page.get_by_label("Knightly (2 games)")).to_be_checked()
    # Pausing in the same turn of the page as the start cannot come too late, however fast the engine is.
    control.evaluate("""control => new MutationObserver((_, observer) => {
        if (!control.innerText.includes("Pause")) return;
        observer.disconnect();
        control.querySelector("button").click();
    }).observe(control, {subtree: true, childList: true})""")
    tab.button("Continue").click()
    expect(tab.button("Resume reviewing")).to_be_visible()

    tab.reload()
    tab.button("Resume reviewing").click()
    tab.go("Settings")
    expect(link(tab, "Train 2 due")).to_be_visible()
    tab.button("See progress").click()
    expect(tab.page.locator(".progress-basis")).to_contain_text("From 2 games.")
    expect(control).to_be_hidden()
    tab.open("review/b/3")  # it is explained to the player whom the person named
    expect(tab.page.locator(".explanation")).to_contain_text("your bishop")


def test_match_me_and_a_rated_game_between_two_profiles(visit):
    saves = Saves()
    saves.store.create_profile("Ann")
    saves.profile.document("rated-games").update({f"g{number}": [number, 1500, 1] for number in range(3)})
    tab = visit(saves=saves)
    tab.button("New game").click()
    tab.button("Match me").click()
    expect(tab.page.get_by_role("radio", name="Casual")).to_be_checked()
    tab.page.get_by_label("Two players").check()
    tab.page.get_by_label("White's name").fill("Player")
    tab.page.get_by_label("Black's name").fill("Ann")
    tab.button("Start game").click()
    expect(tab.page.locator(".player-name")).to_have_text(["Ann", "Player"])
    tab.play("f3 e5 g4 Qh4#")
    changes = [re.compile(r"Player’s rating: ≈\d+\s*$"), re.compile(r"Ann’s rating: ≈11\d\d \+\d+")]
    expect(tab.page.locator(".rating-note p")).to_have_text(changes)
    expect(tab.reload().page.locator(".rating-note p")).to_have_text(changes)
