"""Errors with Stockfish's real answers, which `run.py tool record_answers` keeps in reasons.json."""

import json

from app.core.positions import continued
from app.review import ReviewedMove
from app.review.encoding import decode_evaluation
from app.review.phases import phase_of
from tools.record_answers import CASES as FILE
from tools.record_answers import position_of

CASES = json.loads(FILE.read_text())


def recorded(name):
    board, move = position_of(CASES[name])
    positions = (board, continued(board, [move]))
    before, reply = (
        decode_evaluation(position, answer, may_be_over=True)
        for position, answer in zip(positions, CASES[name]["answers"], strict=True)
    )
    return ReviewedMove(1, board, move, phase_of(board), before, reply)
