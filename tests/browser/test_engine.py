import chess
from playwright.sync_api import expect

from app.ai import FULL_STRENGTH, Opponent
from app.engine.budget import Budget
from app.game.game import Player
from tests.engine.helpers import TANGLED
from tests.games import game_after
from tools.driver import Saves

# Sends the lines to a new worker, sends `stop` on the first report if asked to, and gives the last report.
SEARCH = """async ([lines, stop]) => {
    const worker = await window.kibitz.spawn("engine");
    let report;
    return new Promise((resolve) => {
        worker.onmessage = ({ data }) => {
            if (data.startsWith("bestmove")) return worker.terminate(), resolve(report);
            if (stop && !report) worker.postMessage("stop");
            report = data;
        };
        for (const line of lines) worker.postMessage(line);
    });
}"""


def test_the_worker_searches_what_the_source_does_and_can_be_stopped(visit):
    page = visit().page
    thinking = Opponent(float, None).think(chess.Board(TANGLED), FULL_STRENGTH, Budget(depth=4))
    score = thinking.finish().score
    report = page.evaluate(SEARCH, [[f"position fen {TANGLED}", "go depth 4"], False])
    assert f"score cp {score} nodes {thinking.nodes} " in report
    assert " pv " in page.evaluate(SEARCH, [["go infinite"], True])


def test_hard_leaves_its_book_and_mates(visit):
    tab = visit(saves=Saves(game_after("f3 e5", black=Player("Computer (Hard)", level="hard"))))
    tab.play("g4")
    expect(tab.moves.last).to_contain_text("Qh4#")
