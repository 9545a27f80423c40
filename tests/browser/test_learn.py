"""Lessons, the repertoire and handing on, each along its whole path."""

import re
import time

import chess
from playwright.sync_api import expect

from app.game.game import Player
from app.game.goals import Goal
from app.habits.workout import Diary, Item, Kind, Workout
from app.learn.course import pages_of
from tests.browser.inspection import faults_of
from tests.games import EASY, game_after
from tests.learn.test_built_in import COURSES
from tools.driver import PHONE, Saves

SMALL_PHONE = {**PHONE, "viewport": {"width": 360, "height": 560}}


def visit_address(app, address):
    app.page.evaluate("address => { location.hash = address; }", address)


def link(app, name):
    return app.page.get_by_role("link", name=name, exact=True)


def test_from_an_illegal_move_to_a_lesson_and_an_ending(visit):
    app = visit(reduced_motion="reduce", **SMALL_PHONE)
    app.click("g1", "g3")
    expect(app.page.locator(".refusal")).to_contain_text("A knight jumps in an L")
    app.go("Learn")
    link(app, "Start").click()
    expect(app.page.locator(".marks .star")).to_have_count(1)
    app.click("c2", "c7")
    expect(app.status).to_have_text("Well done!")
    expect(app.button("Next lesson")).to_be_in_viewport(ratio=1)
    app.button("Next lesson").click()
    expect(app.page.locator(".marks .star")).to_have_count(4)

    visit_address(app, "lesson/pawns/take-the-opposition")
    expect(app.page.locator("#board")).to_have_attribute("data-fen", re.compile("^8/4k3"))
    expect(app.button("Hint")).to_be_enabled()
    app.play("Kd5")
    expect(app.page.locator(".teacher")).to_contain_text("king to d7, which takes the opposition")
    assert not faults_of(app, "spoilt-ending", ["light"])
    app.button("Take it back").click()
    app.play("Ke5")
    expect(app.moves).to_have_count(2)
    app.go("Learn")
    expect(app.page.locator(".course").first).to_contain_text("1 of 13")


def test_a_chapter_is_made_shared_solved_and_printed(visit):
    app = visit("fen=6k1/5ppp/8/8/8/8/8/3R2K1_w_-_-_0_1", reduced_motion="reduce")
    app.play("Rd8#")
    app.choose("Export")
    with app.page.expect_download() as picture:
        app.button("Save picture").click()
    assert picture.value.path().read_bytes().startswith(b"\x89PNG")
    app.button("Close").click()
    app.choose("Add to…")
    app.button("A course, as a chapter").click()
    app.page.get_by_label("Title of the chapter").fill("Back <b>rank</b>")
    app.button("Add").click()
    app.button("Open").click()
    app.button("Print").click()
    expect(app.page.locator("dialog .sheet-answers")).to_contain_text("Rd8#")
    assert len(re.findall(rb"/Type /Page\b", app.page.pdf())) == 2
    app.button("Close").first.click()
    app.button("Share").click()
    code = app.page.get_by_label("Course code").input_value()
    expect(app.page.get_by_label("Course link")).to_have_count(0)  # it would lead nowhere from file://

    visit_address(app, f"course={code}")
    expect(app.page.get_by_role("heading", name="Back <b>rank</b>")).to_be_visible()
    expect(app.button("Hint")).to_be_enabled()
    expect(app.page.locator("main")).not_to_contain_text("Rd8")
    expect(app.button("Analyse")).to_have_count(0)
    app.play("Rd8#")
    expect(app.status).to_have_text("Well done!")


def test_a_repertoire_is_built_rehearsed_and_compared_with_a_game(visit):
    game = game_after(
        "e4 e5 Bc4 Nc6 Qh5 Nf6 Qxf7#", id="won", white=Player("White", profile="main"), black=EASY
    )
    saves, now = Saves(game), time.time()
    Diary(saves.profile).keep(None, Workout(now, now, None, (Item(Kind.REPERTOIRE),)))
    app = visit("repertoire", saves=saves, reduced_motion="reduce")
    app.play("e4 e5 Nf3")
    app.button("Add this line").click()
    expect(app.page.locator(".repertoire-line").first).to_contain_text("1. e4")
    assert not faults_of(app, "repertoire-with-gaps", ["dark"])
    link(app, "Train").last.click()
    for san in ("e4", "Nf3"):
        expect(app.status).to_have_text(f"A new move: play {san}.")
        app.play(san)
    expect(app.status).to_have_text("What do you play here?")
    app.play("e4")
    expect(app.moves).to_have_count(2)
    assert app.position().turn == chess.WHITE
    app.play("Nf3")
    expect(app.status).to_have_text("Nothing more is due.")
    link(app, "Back to your workout").click()
    expect(app.page.locator(".plan")).to_contain_text("Done for todayRepertoire rehearsed")
    visit_address(app, "review/won")
    expect(app.page.locator(".repertoire-note")).to_contain_text("You left your repertoire with 2. Bc4")


def test_a_beginner_is_looked_after(visit):
    app = visit(reduced_motion="reduce", **SMALL_PHONE)
    expect(app.button("In a club")).to_be_in_viewport(ratio=1)
    faults = faults_of(app, "welcome", ["light"])
    app.button("New to chess").tap()
    expect(app.page.locator(".marks .star")).to_have_count(1)
    app.go("Train")
    expect(app.page.locator(".plan-items > *").first).to_contain_text("esson")
    app.go("Play")
    app.play("e4")
    expect(app.moves.first).to_contain_text("to e4")
    expect(app.page.locator(".opening-label > b")).to_be_hidden()
    app.drop_file("game.pgn", text="1. e4 e5 2. Qh5 Nc6 3. Qxf7+ Kxf7 4. Bc4+ d5 0-1")
    app.page.get_by_role("button", name="Review", exact=True).click()
    app.page.get_by_role("button", name="Neither").press("Enter")
    expect(app.page.locator(".review-progress")).to_be_hidden()
    app.moves.nth(4).click()
    expect(app.page.locator(".verdict")).to_contain_text("Queen takes pawn on f7")
    expect(app.page.locator(".harm")).to_contain_text("Black's king takes White's queen.")
    assert not re.search(r"Qx|[+−]\d\.\d|[A-E]\d\d", app.page.locator("main").inner_text())
    faults += faults_of(app, "beginner-review", ["light"])
    assert not faults, "\n".join(faults)


def test_the_longest_screens_fit_a_small_phone(visit):
    def longest(is_read):
        places = [(each, chapter) for each in COURSES for chapter in each.chapters]
        fitting = (place for place in places if (place[1].goal is Goal.READ) == is_read)
        return max(fitting, key=lambda place: len(pages_of(place[1].game)[0].words))

    app = visit("learn/tactics", reduced_motion="reduce", **SMALL_PHONE)
    faults = faults_of(app, "ideas", ["light"])
    for is_read, name in ((True, "Go on"), (False, "Hint")):
        course, chapter = longest(is_read)
        visit_address(app, f"lesson/{course.id}/{chapter.id}")
        expect(app.page.locator(".teacher")).to_have_text(pages_of(chapter.game)[0].words)
        faults += faults_of(app, f"longest-{is_read}", ["light"])
        foot = app.button(name).bounding_box()
        assert (
            foot["y"] + foot["height"] <= app.page.get_by_role("navigation", name="Main").bounding_box()["y"]
        )
    assert not faults, "\n".join(faults)
