"""Games in and out, as a person does it."""

from pathlib import Path

import chess
from playwright.sync_api import expect

from app.pgn import read_pgn, write_pgn
from tests.games import game_after
from tests.pgn.compressed import zstd
from tools.driver import PHONE, Saves

MARKUP = "<img src=x onerror=console.error(1)>"
ANNOTATED = f"""[Event "{MARKUP}"]\n[White "{MARKUP}"]\n[Black "Hübner"]\n[Date "1858.12.20"]\n
1. e4! {{{MARKUP} [%clk 0:02:59]}} (1. d4 d5) e5 2. Sf3 Sc6 3. Lb5 1-0\n"""
RUY_LOPEZ = "r1bqkbnr/pppp1ppp/2n5/1B2p3/4P3/5N2/PPPP1PPP/RNBQK2R b KQkq - 3 3"
BLOCK_DATABASE = 'IDBFactory.prototype.open = () => { throw new DOMException("no", "SecurityError"); }'
CLIPBOARD = {"permissions": ["clipboard-read", "clipboard-write"]}


def choose_file(app, name, data):
    with app.page.expect_file_chooser() as chooser:
        app.button("Choose a PGN file").click()
    chooser.value.set_files({"name": name, "mimeType": "application/octet-stream", "buffer": data})


def paste(app, text):
    app.page.evaluate("text => navigator.clipboard.writeText(text)", text)
    app.page.keyboard.press("ControlOrMeta+V")


def copied(app, what):
    app.button(f"Copy {what}").click()
    expect(app.page.get_by_text(f"Copied the {what}.")).to_be_visible()
    return app.page.evaluate("navigator.clipboard.readText()")


def downloaded(app, button="Download PGN"):
    with app.page.expect_download() as download:
        app.button(button).click()
    return download.value.suggested_filename, Path(download.value.path()).read_bytes()


def contents(data):
    """The games of a file, apart from the names of their openings, which an export adds."""
    games = read_pgn(data).games
    for game in games:
        game.headers.update(ECO="", Opening="")
    return sorted(map(write_pgn, games))


def test_a_file_comes_back_out_the_same_and_its_markup_stays_text(visit):
    app = visit("games", **CLIPBOARD)
    app.button("Import").click()
    choose_file(app, "game.pgn", ANNOTATED.replace("\n", "\r\n").encode("cp1252"))
    question = app.page.get_by_role("dialog", name="Do these letters look right?")
    expect(question).to_contain_text("is not Unicode, so it was read as")
    question.get_by_label("Encoding").select_option("cp1251")
    expect(question).to_contain_text("Hьbner")
    question.get_by_label("Encoding").select_option("cp1252")
    app.button("Continue").click()
    expect(app.page.locator("[data-ply]").filter(has_text="Bb5")).to_be_visible()
    expect(app.page.get_by_text(MARKUP).first).to_be_visible()
    assert app.page.locator("img").count() == 0

    app.go("Games")
    expect(app.page.locator(".game-row")).to_contain_text(f"{MARKUP} – Hübner")
    expect(app.page.locator(".game-row")).to_contain_text("20 Dec 1858")
    app.choose("Export")
    name, data = downloaded(app)
    assert name == "img-src-x-onerror-console-error-1-vs-Hübner-1858-12-20.pgn"
    assert data.decode() == copied(app, "PGN")
    assert contents(data) == contents(ANNOTATED)
    assert copied(app, "FEN") == RUY_LOPEZ
    assert app.page.locator("img").count() == 0

    game_link, position_link = copied(app, "link"), copied(app, "position link")
    app.page.goto(position_link)
    expect(app.page.locator("#board")).to_have_attribute("data-fen", RUY_LOPEZ)
    app.page.goto(game_link)
    expect(app.page.locator("[data-ply]").filter(has_text="d5")).to_be_visible()


def test_bad_input_is_explained_and_the_game_on_the_board_is_kept(visit):
    app = visit(**CLIPBOARD)
    app.play("e4")
    expect(app.moves).to_have_count(2)
    findings = app.page.get_by_role("dialog").get_by_role("alert")

    app.drop_file(f"{MARKUP}.pgn", size=51 * 2**20)
    expect(findings).to_have_text(f"“{MARKUP}.pgn” is larger than the limit of 50 MB.")
    app.drop_file("notes.txt", text=MARKUP)
    expect(findings).to_contain_text(f"No game was found in “{MARKUP}”")
    box = app.page.get_by_label("Or paste")
    box.fill("8/8/8/8/8/8/8/4K3 w - - 0 1")
    app.button("Import").click()
    expect(findings).to_contain_text("Black has no king")
    app.button("Cancel").click()
    expect(app.moves).to_have_count(2)

    paste(app, "1. d4 d5 2. Ke3 Nc6")
    expect(findings).to_contain_text("move 2. Ke3: it is illegal")
    expect(box).to_have_value("1. d4 d5 2. Ke3 Nc6")
    app.button("Open what was read").click()
    expect(app.moves).to_have_text(["d4", "d5"])
    paste(app, RUY_LOPEZ)
    expect(app.page.locator("#board")).to_have_attribute("data-fen", RUY_LOPEZ)

    app.go("Play")
    expect(app.moves.first).to_have_text("e4")
    app.choose("Export")
    (game,) = read_pgn(downloaded(app)[1]).games
    assert game.end().board().fen() == app.position().fen() != chess.STARTING_FEN


def test_a_file_of_many_games_is_searched_opened_and_added(visit):
    games = [f'[White "Player {number}"]\n[Black "Réti"]\n\n1. c4 e5 *\n' for number in range(40)]
    text = "Some words.\n" + "".join(games) + ANNOTATED + '[White "Player 3x"]\n[Variant "Atomic"]\n\n1. e4 *'
    app = visit(**PHONE)
    app.drop_file(f"{MARKUP}.pgn", text=text)
    page, rows = app.page, app.page.locator(".game-row")
    expect(page.get_by_role("heading", level=1)).to_have_text(f"{MARKUP}.pgn")
    expect(page.locator(".game-count")).to_have_text("42 games")
    expect(page.get_by_text("1 problem in this file")).to_be_visible()
    expect(rows).to_have_count(30)
    app.button("Show more").tap()
    expect(rows).to_have_count(42)
    assert page.evaluate("document.documentElement.scrollWidth") <= 360

    page.get_by_label("Search games").fill("HUBNER")
    app.button("Open").tap()
    expect(page.locator("[data-ply]").filter(has_text="Bb5")).to_be_visible()
    page.go_back()
    expect(page.locator(".game-count")).to_have_text("1 of 42 games")
    app.button("Add 1 game to library").tap()
    page.get_by_role("button", name="Continue").tap()  # which player are you?
    app.button("Stay here").tap()

    page.get_by_label("Search games").fill("")
    app.button("Add all to library").tap()
    page.get_by_role("dialog", name="Which player are you?").get_by_role("button", name="Cancel").tap()
    report = page.get_by_role("dialog", name="40 games added")
    expect(report).to_contain_text("Already in the library: 1.")
    expect(report).to_contain_text("the variant “Atomic” is not supported")
    app.button("Go to Games").tap()
    app.button("Export all").tap()
    expect(page.get_by_role("dialog", name="Export 41 games")).to_be_visible()
    assert contents(downloaded(app)[1]) == contents(text)
    assert page.locator("img").count() == 0


def test_without_a_database_that_is_said_and_adding_stops_while_there_is_room_to_play(new_tab):
    app = new_tab()
    app.page.add_init_script(BLOCK_DATABASE)
    app.open("games")
    expect(app.page.locator("#toasts")).to_contain_text("does not let Kibitz use its database")
    app.page.evaluate("localStorage.setItem('kibitz:doc:main:large', 'x'.repeat(5 * 2 ** 20 - 402000))")
    app.drop_file(
        "games.pgn", text="".join(f'[White "Player"] [Black "{number}"] 1. e4 *' for number in range(20))
    )
    app.page.get_by_role("button", name="Add all to library").click()
    expect(app.page.get_by_role("dialog")).to_contain_text("storage is nearly full")
    assert len(app.saves().profile.games.ids()) < 20


def test_a_compressed_study_is_a_collection_in_the_database_with_its_chapters_in_order(visit):
    chapters = {"Start here": "1. e4 {First} e5", "A trap": "1. f3 e5 2. g4", "Last": "1. d4"}
    text = "".join(
        f'[StudyName "Club night"]\n[ChapterName "{name}"]\n\n{moves} *\n\n'
        for name, moves in chapters.items()
    )
    old = game_after("c4", id="old", source='[Event "?"]\n\n1. c4 *\n\n')  # as the first release stored it
    app = visit("games", saves=Saves(old))
    page, rows = app.page, app.page.locator(".game-row")
    app.button("Import").click()
    choose_file(app, "study.pgn.zst", zstd.compress(text.encode()))
    page.get_by_role("button", name="Add all to library").click()
    page.get_by_role("button", name="Go to Games").click()
    expect(rows.locator(".game-players")).to_have_text(list(chapters))
    page.wait_for_function("!Object.keys(localStorage).some((key) => /:(game|collection):/.test(key))")

    app.reload()
    expect(page.locator(".game-count")).to_have_text("4 games")
    page.get_by_label("Collection", exact=False).first.select_option(label="Club night")
    rows.first.get_by_role("link", name="Open").click()
    expect(page.locator("#board")).to_have_attribute("data-fen", chess.STARTING_FEN)
    app.button("Next chapter").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("A trap")
    app.button("2 of 3 · Club night").click()
    app.button("Filters").click()
    page.get_by_label("Result").select_option("won")
    expect(page.locator(".game-count")).to_contain_text("0 of 4 games")


def test_a_puzzle_file_dropped_anywhere_goes_to_the_puzzles(visit):
    app = visit("settings")
    app.drop_file("budget.csv", text="month,sum\nMay,3\n")
    expect(app.page.get_by_role("dialog")).to_contain_text("not a Lichess puzzle file")
    row = "mate,6k1/5ppp/8/8/8/8/r4PPP/3R2K1 b - - 0 1,a2a3 d1d8,800,mateIn1"
    app.drop_file("Puzzles.CSV", text=f"PuzzleId,FEN,Moves,Rating,Themes\n{row}\n")
    expect(app.page.get_by_role("dialog", name="Import puzzles")).to_contain_text("Imported 1 puzzle.")
    app.button("Done").click()
    expect(app.page.locator(".puzzle-strip")).to_have_attribute("data-puzzle", "mate")
