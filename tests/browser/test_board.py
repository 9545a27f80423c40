import chess
from playwright.sync_api import expect

from app.game.clock import TimeControl
from tests.games import EASY, game_after
from tools.driver import PHONE, Saves

PROMOTION = "8/5P1k/5K2/8/8/8/8/8 w - - 0 1"


def marked(app, kind):
    return sorted(app.page.locator(f"#board .{kind}").evaluate_all("all => all.map(mark => mark.dataset.at)"))


def right_drag(app, start, end):
    app.page.mouse.move(*app.centre(start))
    app.page.mouse.down(button="right")
    app.page.mouse.move(*app.centre(end))
    app.page.mouse.up(button="right")


def test_marks_captures_flip_and_drawing(visit):
    app = visit(saves=Saves(game_after("e4 d5")))
    app.click("e4")
    kinds = ("selected", "last-move", "legal-move", "legal-capture")
    assert [marked(app, kind) for kind in kinds] == [["e4"], ["d5", "d7"], ["e5"], ["d5"]]
    app.click("e4")
    assert marked(app, "selected") == []
    app.play("exd5 Nf6 Bb5+")
    assert marked(app, "check") == ["e8"]
    expect(app.status).to_have_text("Check! Black to move")
    expect(app.page.get_by_role("img", name="White has captured pawn; 1 ahead")).to_have_text("+1")

    app.button("Flip board").click()
    assert app.centre("a1")[1] < app.centre("a8")[1]
    right_drag(app, "c7", "c6")
    right_drag(app, "b5", "b5")
    assert (marked(app, "arrow"), marked(app, "circle")) == (["c7c6"], ["b5"])
    right_drag(app, "c7", "c6")
    assert marked(app, "arrow") == []
    app.play("c6")
    assert marked(app, "circle") == []


def test_a_dragged_piece_follows_the_pointer_and_returns_from_a_bad_drop(visit):
    app = visit(saves=Saves(game_after()))
    x, y = app.centre("e4")
    app.page.mouse.move(*app.centre("e2"))
    app.page.mouse.down()
    app.page.mouse.move(x + 20, y)
    box = app.page.locator(".piece.held").bounding_box()
    assert abs(box["x"] + box["width"] / 2 - x - 20) < 3
    app.page.mouse.move(5, 400)
    app.page.mouse.up()
    app.drag("e2", "e5")
    app.drag("e7", "e5")
    expect(app.page.locator(".piece.held")).to_have_count(0)
    assert app.position() == chess.Board()
    app.play("f3 e5 g4 Qh4#", drag=True)
    expect(app.status).to_have_text("Checkmate! Black wins!")
    app.drag("a2", "a3")
    expect(app.moves).to_have_count(4)


def test_promotion_can_be_cancelled_and_offers_four_pieces(visit):
    app = visit(saves=Saves(game_after(fen=PROMOTION)))
    choice = app.page.get_by_role("dialog", name="Promote to")
    app.drag("f7", "f8")
    expect(choice.get_by_role("button")).to_have_count(4)
    app.page.keyboard.press("Escape")
    expect(choice).to_have_count(0)
    app.click("f7", "f8", "a1")
    expect(choice).to_have_count(0)
    assert app.position().fen() == PROMOTION
    app.play("f8=N+")
    expect(app.status).to_have_text("Draw by insufficient material.")


def test_by_touch_the_opening_tap_picks_nothing_and_a_drag_does_not_scroll(visit):
    app = visit(saves=Saves(game_after(fen=PROMOTION)), **PHONE)
    for square in ("f7", "f8"):
        app.page.touchscreen.tap(*app.centre(square))
    expect(app.button("Queen")).to_be_visible()
    expect(app.moves).to_have_count(0)
    app.button("Rook").tap()
    app.play("Kh6")
    touch = app.page.context.new_cdp_session(app.page)
    for kind, square in [("touchStart", "f6"), ("touchMove", "e6"), ("touchMove", "e7"), ("touchEnd", None)]:
        points = [dict(zip("xy", app.centre(square), strict=True))] if square else []
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    expect(app.moves).to_have_text(["f8=R", "Kh6", "Ke7"])
    assert app.page.evaluate("[scrollY, document.documentElement.scrollWidth]") == [0, 360]


def test_a_premove_is_marked_taken_back_and_played(visit):
    # A paused clock keeps the computer waiting while the premove is made. Its replies are forced.
    game = game_after("Ra7", fen="7k/8/8/8/8/8/8/RR4K1 w - - 0 1", black=EASY, time_control=TimeControl(600))
    app = visit(saves=Saves(game))
    app.drag("b1", "b8")
    assert marked(app, "premove") == ["b1", "b8"]
    right_drag(app, "d4", "d4")
    assert marked(app, "premove") == []
    app.click("b1", "b8")
    app.button("Resume").click()
    expect(app.status).to_have_text("Checkmate! You win!")


def test_a_game_by_keyboard_alone(visit):
    app = visit(saves=Saves(game_after()))
    keys = app.page.keyboard
    for key in ["b", "ArrowRight", "Enter", "ArrowUp"]:
        keys.press(key)
    expect(app.page.locator(":focus")).to_have_accessible_name("f3, empty, legal move")
    keys.press("Enter")
    expect(app.page.locator("#announcer")).to_have_text("White pawn f2 to f3")
    keys.press("m")
    keys.type("e5\nQh5\n")
    expect(app.page.locator(".refusal")).to_have_text("A pawn is in the way. Only knights can jump.")
    keys.type("g2g4\nqh4\n")
    expect(app.status).to_have_text("Checkmate! Black wins!")
    keys.press("Escape")
    keys.press("?")
    expect(app.page.get_by_role("dialog", name="Keyboard shortcuts")).to_be_visible()
