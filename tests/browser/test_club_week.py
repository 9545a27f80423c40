"""A club player's jobs, and a teacher's: each on a phone and a desktop, with a reload halfway."""

import chess
import pytest
from playwright.sync_api import expect

from app.learn.own_courses import OwnCourses
from tests.browser.inspection import faults_of
from tests.learn.test_homework import CHAPTERS
from tests.learn.test_prepare import GAMES
from tests.learn.test_repertoire import STUDY, prepared
from tools.driver import DESKTOP, PHONE, Saves
from tools.stand_in.game_archives import Archived, Archives

both_sizes = pytest.mark.parametrize("size", [DESKTOP, PHONE], ids=["desktop", "phone"])


def pick(app, item):
    """By the keyboard, as a click this quick would count as a double tap."""
    app.button("Menu").first.press("Enter")
    app.button(item).press("Enter")


def type_in(app, item, text):
    pick(app, item)
    app.page.get_by_role("textbox", name="Moves").fill(text)
    app.page.keyboard.press("Enter")


@both_sizes
def test_enter_a_score_sheet(visit, size):
    app = visit("analyse", **size)
    page = app.page
    type_in(app, "Type moves", "1. e4 c5 2. Sf3 e6 3. d4 cd 4. Sd5: Sf6")
    expect(page.get_by_role("dialog").get_by_role("alert")).to_contain_text("no white knight can go to d5")
    faults = faults_of(app, "sheet-typing", ["light"])
    page.get_by_role("textbox", name="Moves").fill("Sd4: Sf6 Le2 Le7 0-0")
    page.keyboard.press("Enter")
    expect(app.moves).to_have_count(11)
    app.reload().moves.nth(3).click()
    type_in(app, "Replace move", "d6")
    expect(page.locator("#toasts")).to_contain_text("until 5… Be7")
    app.button("Undo").press("Enter")
    app.moves.nth(8).click()
    type_in(app, "Insert moves", "Sc3 d6")
    pick(app, "Comment")
    page.get_by_role("radio", name="⩲").check()
    faults += faults_of(app, "sheet-comment", ["dark"])
    app.button("Save").press("Enter")
    expect(app.moves.nth(9)).to_have_text("d6 ⩲")
    expect(app.moves).to_have_count(13)

    pick(app, "Save")
    for label, text in {"White’s name": "Ann", "Black’s name": "Ben", "Black’s rating": "1900"}.items():
        page.get_by_label(label).fill(text)
    page.get_by_role("radio", name="Black").check()
    page.get_by_role("radio", name="0–1").check()
    faults += faults_of(app, "sheet-details", ["light"])
    app.button("Save").press("Enter")
    expect(page.get_by_role("heading", name="Ann – Ben")).to_be_visible()
    app.go("Games")
    pick(app, "Details")
    page.get_by_label("Event").fill("<b>Club</b> night")
    page.keyboard.press("Enter")
    expect(page.locator(".game-row")).to_contain_text("<b>Club</b> night")
    expect(app.reload().page.locator(".game-row")).to_contain_text("Ann – Ben (1900)")
    assert not faults, "\n".join(faults)


@both_sizes
def test_prepare_for_an_opponent_and_spar(visit, sites, size):
    sites.stand_ins.append(Archives("Rival", [Archived(10**9 + n, text) for n, text in enumerate(GAMES)]))
    prepared(saves := Saves(), "e4 e5 Nf3 Nc6 Bc4 Bc5", side=chess.BLACK)
    app = visit("prepare", saves=saves, sites=sites, **size)
    page = app.page
    if size is PHONE:
        page.get_by_label("Their username").fill("rival")
        page.keyboard.press("Enter")
    else:
        file = {"name": "rival.pgn", "mimeType": "text/plain", "buffer": "".join(GAMES).encode("utf-16")}
        page.locator("input[type=file]").set_input_files(file)
        app.button("Prepare").click()
    expect(app.status).to_have_text("They played these moves in 8 games, and scored 56%.")
    expect(page.get_by_role("button", name="2. g4 2 games")).to_contain_text("was better")
    faults = faults_of(app, "prepare-tree")
    page.get_by_role("button", name="3. Bb5 5 games").click()
    expect(app.reload().moves).to_have_count(5)
    app.button("Previous move").click()
    app.button("Spar").click()
    expect(page).to_have_title("Play · Kibitz")
    expect(app.moves).to_have_count(5)
    assert app.moves.last.inner_text() in ("Bb5", "Bc4")
    expect(app.reload().page.locator(".player-name").first).to_have_text(
        "Computer (as Rival)", ignore_case=True
    )
    app.go("Prepare")
    expect(page.get_by_role("link", name="Rival")).to_contain_text("9 games")
    faults += faults_of(app, "prepare-list", ["light"])
    assert not faults, "\n".join(faults)


@both_sizes
def test_learn_a_chapter_of_a_repertoire(visit, size):
    app = visit("repertoire/white/e2e4,c7c5", **size)
    page = app.page
    pick(app, "Import")
    page.get_by_label("Or paste PGN").fill(STUDY)
    app.button("Import").press("Enter")
    app.button("Set Nf3 aside").click()
    expect(page.locator(".prepared")).to_contain_text("Set aside")
    expect(page.locator(".repertoire-overview")).to_contain_text("not a count of your games")
    faults = faults_of(app, "repertoire-aside", ["light"])
    app.button("Train a part").press("Enter")
    page.get_by_label("Opening or chapter").select_option("Open games")
    page.get_by_label("Depth").select_option("3")
    app.button("Train").press("Enter")
    expect(page.locator(".rehearsed")).to_have_text("Open games · To move 3")
    expect(app.reload().page.locator(".teacher")).to_have_text("The centre.")
    faults += faults_of(app, "repertoire-new-move", ["light"])
    for san in ("e4", "Nf3", "Bb5"):
        expect(app.status).to_have_text(f"A new move: play {san}.")
        app.play(san)
    expect(app.status).to_have_text("What do you play here?")
    assert not faults, "\n".join(faults)


@both_sizes
def test_homework_goes_out_and_comes_back(visit, size):
    id = OwnCourses((saves := Saves()).profile).add("Week 1", CHAPTERS[::2])
    teacher = visit(f"learn/{id}", saves=saves, reduced_motion="reduce", **size)
    teacher.button("Edit Three").click()
    teacher.page.get_by_label("Pupil plays").select_option("black")
    teacher.button("Save").press("Enter")
    teacher.button("Share").press("Enter")
    code = teacher.page.get_by_label("Course code").input_value()
    teacher.page.keyboard.press("Escape")

    pupil = visit(f"course={code}", reduced_motion="reduce", **size)
    pupil.page.get_by_role("link", name="One").click()
    expect(pupil.button("Hint")).to_be_enabled()
    pupil.play("e4")
    pupil.button("Next lesson").click()
    expect(pupil.page.get_by_role("heading", name="Three")).to_be_visible()
    expect(pupil.reload().moves).to_have_count(1)
    pupil.play("h5")
    pupil.button("Show answer").click()
    pupil.button("Send results").click()
    pupil.page.get_by_role("textbox", name="Name").fill("<i>Ann</i>")
    pupil.page.keyboard.press("Enter")
    code = pupil.page.get_by_label("Result code").input_value()
    faults = faults_of(pupil, "homework-sending", ["light"])

    teacher.drop_file("ann.txt", text=code)
    table = teacher.page.get_by_role("group", name="Results of Week 1")
    expect(table).to_be_visible()
    teacher.button("Add pupils’ results").press("Enter")
    teacher.page.get_by_label("Or paste one code").fill(code)
    teacher.button("Import").press("Enter")
    expect(teacher.page.locator("#toasts")).to_contain_text("Already in the table: <i>Ann</i>.")
    teacher.reload()
    expect(table.locator("tbody b")).to_have_text(["Solved", "Failed"])
    faults += faults_of(teacher, "homework-table")
    teacher.page.locator("#pupils").get_by_role("button", name="Print").click()
    expect(teacher.page.locator("#paper")).to_contain_text("Failed1… h5")
    teacher.page.keyboard.press("Escape")
    teacher.button("1… h5").press("Enter")
    expect(teacher.moves).to_contain_text(["h5"])
    assert not faults, "\n".join(faults)
