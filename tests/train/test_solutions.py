import pytest

from app.wording.solutions import lesson
from tests.train.examples import FORK, PIN, SKEWER, TWO_MATES, puzzle


@pytest.mark.parametrize(
    ("example", "expected"),
    [
        (FORK, ["Nc7+ attacks the king and rook at once.", "White wins a rook."]),
        (
            SKEWER,
            ["After Rh5+ the king must step aside, and the queen behind is taken.", "White wins the queen."],
        ),
        (
            PIN,
            ["After Bb5, the bishop on b5 pins the queen to the king.", "White wins the queen for a bishop."],
        ),
        (TWO_MATES, ["Ra8# mates a king who is shut in on the back rank by his own men."]),
        (
            puzzle(PIN.fen, "d8d7 f1b5 e8d8 b5d7"),
            ["After Bb5, the bishop on b5 pins the queen to the king.", "White wins the queen for a bishop."],
        ),
    ],
)
def test_the_lesson_names_the_motif_and_the_gain(example, expected):
    board = example.board()
    for move in example.line():
        board.push(move)
    assert [point.text for point in lesson(board)] == expected
