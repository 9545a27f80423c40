import random
from functools import partial

import chess
import chess.pgn
import pytest

from app.game.score_sheet import Row, Variation, WrittenMove, score_sheet
from app.game.tree import MOVE_MARKS, MoveTree
from app.pgn import read_pgn, write_pgn


def tree_of(text, path=()):
    return MoveTree(read_pgn(text).games[0], path)


def moves(tree):
    return tree.game.accept(chess.pgn.StringExporter(headers=False, columns=None))


def play(tree, *sans):
    for san in sans:
        tree.play(tree.board.parse_san(san))


def test_a_known_move_is_followed_and_a_new_one_starts_a_variation():
    tree = tree_of("1. e4 e5 2. Nf3 *")
    play(tree, "e4", "c5", "Nf3")
    assert moves(tree) == "1. e4 e5 ( 1... c5 2. Nf3 ) 2. Nf3 *"
    assert tree.path == [0, 1, 0]


def test_a_line_with_an_illegal_move_adds_nothing():
    tree = MoveTree()
    with pytest.raises(chess.IllegalMoveError):
        tree.play(*map(chess.Move.from_uci, ["e2e4", "e2e4"]))
    assert moves(tree) == "*"


def test_stepping_stops_at_both_ends():
    tree = tree_of("1. e4 e5 (1... c5 2. Nf3 d6) *", [0, 1])
    tree.seek(len(tree.line))
    tree.seek(tree.ply + 1)
    assert tree.path == [0, 1, 0, 0]
    tree.seek(0)
    tree.seek(tree.ply - 1)
    assert tree.board == chess.Board()


@pytest.mark.parametrize(
    ("path", "step", "reached"),
    [([0, 0], 1, [0, 1]), ([0, 0], -1, [0, 2]), ([0], 1, [0, 1]), ([0, 1, 0], -1, [0, 1, 0]), ([], 1, [])],
)
def test_switching_lines(path, step, reached):
    tree = tree_of("1. e4 e5 (1... c5 2. Nf3) (1... e6) *", path)
    assert tree.switch_line(step) == (reached != path)
    assert tree.path == reached


def test_promoting_goes_one_level_and_making_the_main_line_all_the_way():
    text, path = "1. e4 e5 (1... c5 2. Nf3 (2. c3 d5)) *", [0, 1, 1, 0]
    tree = tree_of(text, path)
    tree.promote()
    assert moves(tree) == "1. e4 e5 ( 1... c5 2. c3 ( 2. Nf3 ) 2... d5 ) *"
    tree = tree_of(text, path)
    tree.make_main_line()
    assert moves(tree) == "1. e4 c5 ( 1... e5 ) 2. c3 ( 2. Nf3 ) 2... d5 *"


def test_a_deletion_can_be_undone_even_after_another():
    tree = tree_of("1. e4 e5 (1... c5) 2. Nf3 1-0", [0, 0])
    restore = tree.delete()
    assert (moves(tree), tree.path) == ("1. e4 c5 *", [0])
    tree.delete()
    restore()
    assert (moves(tree), tree.path) == ("1. e4 e5 ( 1... c5 ) 2. Nf3 1-0", [0, 0])


def test_the_start_cannot_be_deleted():
    with pytest.raises(ValueError, match="starting position"):
        MoveTree().delete()


def test_the_result_follows_the_main_line():
    tree = tree_of("1. f3 e5 2. g4 1-0", [0, 0, 0])
    play(tree, "Qh4#")
    assert (tree.game.end().ply(), tree.game.headers["Result"]) == (3, "1-0")
    tree.make_main_line()
    assert tree.game.headers["Result"] == "0-1"
    tree.seek(3)
    tree.delete()
    assert tree.game.headers["Result"] == "1-0"


def test_a_comment_keeps_the_clock_and_arrows_of_its_move():
    tree = tree_of("1. e4 { old [%clk 0:01:00] [%cal Ge2e4] [%eval 0.3] } *", [0])
    assert tree.comment == "old"
    tree.set_comment(" new {text} ")
    assert tree.comment == "new (text)"
    assert (tree.node.clock(), len(tree.node.arrows()), tree.node.eval().white().score()) == (60, 1, 30)


def test_a_move_has_one_mark_at_most():
    tree = tree_of("1. e4! $14 *", [0])
    tree.set_nag(MOVE_MARKS, chess.pgn.NAG_BLUNDER)
    assert (tree.nag_among(MOVE_MARKS), tree.node.nags) == (4, {4, 14})
    tree.set_nag(MOVE_MARKS, None)
    assert (tree.nag_among(MOVE_MARKS), tree.node.nags) == (None, {14})


def test_a_stale_path_is_followed_as_far_as_it_goes():
    assert tree_of("1. e4 e5 *", [0, 3, 0]).path == [0]


def told(part):
    if isinstance(part, Row):
        return part.number, told(part.white), told(part.black)
    if isinstance(part, Variation):
        return [told(inner) for inner in part.parts]
    return part.text if isinstance(part, WrittenMove) else part


def test_the_score_sheet_breaks_a_row_for_comments_and_variations():
    game = read_pgn("{Hello} 1. e4 {[%clk 0:01:00]} e5 2. Nf3! {Best} (2. f4 exf4 (2... d5)) Nc6 *").games[0]
    assert [told(part) for part in score_sheet(game)] == [
        "Hello",
        (1, "e4", "e5"),
        (2, "Nf3!", None),
        "Best",
        ["f4", "exf4", ["d5"]],
        (2, None, "Nc6"),
    ]


def test_any_editing_survives_being_written_and_read():
    rng, tree = random.Random(3), MoveTree()
    for _ in range(300):
        if rng.random() < 0.55 and (legal := list(tree.board.legal_moves)):
            tree.play(rng.choice(legal))
        else:
            steps = [partial(tree.seek, tree.ply - 1)] * 6 + [
                partial(tree.seek, tree.ply + 1),
                tree.promote,
                tree.make_main_line,
                lambda: tree.set_comment("a}b"),
            ]
            rng.choice(steps + [tree.delete] * bool(tree.path))()
    reading = read_pgn(write_pgn(tree.game))
    again = MoveTree(reading.games[0], tree.path)
    assert moves(tree).count("(") > 10
    assert (reading.problems, moves(again), again.board) == ([], moves(tree), tree.board)
