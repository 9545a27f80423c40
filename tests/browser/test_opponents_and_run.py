from playwright.sync_api import expect

from app.train.puzzle import read_puzzles
from tools.paths import DATA


def solution_on(board):
    """Of the shipped puzzle that is on the board."""
    for puzzle in read_puzzles((DATA / "puzzles.csv").read_text(encoding="utf-8")):
        if puzzle.rating < 800:
            start = puzzle.board()
            start.push_uci(puzzle.moves[0])
            if start.board_fen() == board.board_fen():
                return puzzle.moves[1::2]
    raise AssertionError(f"{board.fen()} is no easy puzzle")


def test_an_opponent_of_any_rating_and_a_timed_run(visit):
    tab = visit()
    tab.button("New game").click()
    tab.page.get_by_label("Or any rating").fill("1337")
    expect(tab.page.get_by_role("radio", name="Easy")).not_to_be_checked()
    tab.button("Start game").click()
    tab.play("e4")
    expect(tab.moves).to_have_count(2)
    expect(tab.page.get_by_text("≈1337")).to_be_visible()

    tab.page.evaluate("location.hash = 'run'")
    tab.button("Start").click()
    your_move = tab.page.locator(".feedback[data-your-move]")
    your_move.wait_for()
    for move in solution_on(tab.position()):
        your_move.wait_for()
        tab.click(move[:2], move[2:4])
    expect(tab.page.locator(".run-results a")).to_have_count(1)
    tab.button("End run").click()
    expect(tab.status).to_have_text("A new best: 1 solved")
    tab.page.get_by_role("link", name="Solved:").click()
    expect(tab.button("Show solution")).to_be_visible()
