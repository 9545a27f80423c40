import chess
import pytest

from app.wording.findings import LATER, NOW, SOON, by_priority, describe_position


def test_the_start_has_nothing_to_point_out():
    assert describe_position(chess.Board()) == []


def test_a_fork_is_told_once_with_an_arrow_to_each_target():
    fork = describe_position(chess.Board("q3k3/2N5/8/8/8/8/P7/4K3 b"))[0]
    assert (fork.title, fork.favours) == ("Royal fork", "white")
    assert fork.text == "White’s knight on c7 attacks the queen on a8 and the king at once."
    assert fork.arrows == (("c7", "a8"), ("c7", "e8"))


@pytest.mark.parametrize(
    ("fen", "text"),
    [
        ("6k1/5ppp/8/8/8/8/8/R3K3 w", "White mates with Ra8#."),
        ("6k1/5ppp/8/8/8/8/8/R3K3 b", "White threatens Ra8#."),
        ("6k1/5ppp/8/8/8/8/8/R3K3 b", "Black’s king has no safe step off the back rank."),
        ("4k3/8/2n5/1B6/8/8/8/4K3 b", "White’s bishop on b5 pins the knight on c6 to the king."),
        ("4q3/8/8/4k3/8/8/8/K3R3 b", "White’s rook on e1 attacks the king, with the queen on e8 behind."),
        ("4k3/8/8/8/8/6P1/5PKb/R7 b", "Black’s bishop on h2 is attacked and has no safe square."),
        ("4k3/8/8/P7/P7/8/8/4K3 w", "White’s pawns on a4 and a5 get in each other’s way."),
        ("3qk3/8/8/8/8/8/5P1P/5RK1 w", "White has no pawn on the g-file to cover the king."),
        ("6rk/5Npp/8/8/8/8/8/4K3 b", "Black is mated on h8."),
    ],
)
def test_wording(fen, text):
    assert text in [finding.text for finding in describe_position(chess.Board(fen))]


def test_a_trapped_piece_is_not_also_listed_as_hanging():
    titles = [finding.title for finding in describe_position(chess.Board("4k3/8/8/8/8/6P1/5PKb/R7 b"))]
    assert "Trapped piece" in titles
    assert "Hanging piece" not in titles


def test_what_wins_at_once_comes_before_what_may_and_material_before_a_weak_pawn():
    groups = by_priority(describe_position(chess.Board("4k3/p7/2n5/1B6/8/8/PP1r2PP/4K3 w")))
    titles = {heading: [finding.title for finding in found] for heading, found in groups.items()}
    assert list(titles) == [NOW, SOON, LATER]
    assert (titles[NOW][0], titles[SOON][0], titles[LATER][0]) == ("Hanging piece", "Pin", "Material")
    assert "Isolated pawn" in titles[LATER]
