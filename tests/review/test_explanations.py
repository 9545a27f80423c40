import asyncio
import json
import random
import re
from dataclasses import replace

import chess
import pytest
from chess.engine import Cp

from app.core.material import balance
from app.core.positions import after
from app.game.pace import Haste
from app.review import Grade, Review, ReviewedMove, analyse, encoding
from app.review.evaluation import DEEP, Evaluation, PeoplesChoice
from app.review.hints import find_hint
from app.review.one_move import explained
from app.review.phases import phase_of
from app.uci.interface import Line, SearchResult
from app.wording.hints import hint_steps
from app.wording.verdicts import findability, refutation, remark, verdict
from tests.review.lines import BACK_RANK, FORK, board_after, reviewed
from tests.review.recorded import CASES, recorded
from tools.engines import stockfish


def test_a_fork_is_drawn_and_its_owner_is_named_for_other_readers():
    explanation = recorded("fork").explanation()
    assert "forks Black's king and rook" in explanation.text
    assert {arrow.pgn() for arrow in explanation.arrows} == {"Ge8f7", "Rd5c7", "Rc7a8", "Rc7e8"}


@pytest.mark.parametrize("name", CASES)
def test_a_refutation_keeps_the_answer_back(name):
    move = recorded(name)
    assert (said := refutation(move)) and move.board.san(move.best_line[0]) not in re.findall(
        r"[\w+#=-]+", said
    )


def test_a_piece_given_away_in_a_lost_game_is_mentioned_though_it_is_no_error():
    move = recorded("given away in a lost game")
    move = replace(
        move, before=replace(move.before, score=Cp(-1100)), reply=replace(move.reply, score=Cp(2000))
    )
    assert (move.grade, verdict(move)) == (Grade.GOOD, "1. Qd7+ gives material away")
    assert "queen" in move.explanation().harm


def test_until_its_questions_are_answered_a_card_tells_only_what_is_plain():
    def untested(move):
        before, reply = (replace(each, futures=(), probes={}) for each in (move.before, move.reply))
        return replace(move, before=before, reply=reply)

    assert untested(recorded("fork")).reason.cause is None
    assert (
        untested(recorded("threat ignored")).explanation().harm
        == recorded("threat ignored").explanation().harm
    )


@pytest.mark.parametrize(
    ("sans", "is_missed"), [("Ra2 Kg8 Ra1", False), ("Ra2 Kg8 Ra1 Kh8 Ra2 Kg8 Ra1", True)]
)
def test_a_repetition_is_missed_only_when_it_could_be_claimed(sans, is_missed):
    move = reviewed(board_after("7k/8/8/8/8/8/8/R3K3 w - - 0 1", sans), "-600 Kg7 Ra7+", "0 Kh8")
    assert ("misses a draw by repetition" in move.explanation().text) == is_missed


def test_a_third_repetition_is_named():
    board = board_after("7k/8/8/8/8/8/8/R3K3 w - - 0 1", "Ra2 Kg8 Ra1 Kh8 Ra2 Kg8 Ra1 Kh8")
    assert reviewed(board, "0 Ra2", "600 Ra7").explanation().text.startswith("This repeats the position")


@pytest.mark.parametrize(("percent", "start"), [(51, "Most"), (45, "About half of"), (33, "About one in 3 ")])
def test_how_many_find_the_better_move(percent, start):
    move = recorded("fork")
    before = replace(move.before, peoples_choice=PeoplesChoice(1500, percent, move.move))
    assert findability(replace(move, before=before)).startswith(start)


@pytest.mark.parametrize(
    ("haste", "said"),
    [(Haste(False, 2), "You spent 2 seconds on it."), (Haste(True, 4), "You had 4 seconds left.")],
)
def test_haste_is_part_of_the_cause(haste, said):
    assert replace(recorded("fork"), haste=haste).explanation(chess.BLACK).cause.endswith(said)


@pytest.mark.parametrize(
    ("notation", "said"),
    [
        ("figurines", "This allows ♞c7+, which forks"),
        ("words", "This allows knight to c7 with check, which forks"),
        ("from a later release", "This allows Nc7+, which forks"),
    ],
)
def test_moves_are_written_as_the_setting_says(notation, said):
    assert recorded("fork").explanation(chess.BLACK, notation).text.startswith(said)


def test_a_sound_move_gets_a_few_words():
    move = reviewed(board_after(sans="e4 e5 Nf3"), "-30 d6 d4", "-20 Nc6 Bb5")
    assert remark(move) == "This looks after a pawn that was in danger. The engine slightly prefers Nc6."


def test_a_hint_starts_with_the_idea():
    cases = {
        "fork": board_after(FORK, "h6"),
        "mate in one": board_after(BACK_RANK, "Rd2"),
        "undefended": board_after(sans="e4 e5 Nf3 Qh4"),
        "threatens checkmate": board_after(sans="e4 e5 Bc4 Nc6 Qh5"),
        "in danger": board_after(sans="e4 Nf6 e5"),
    }

    async def check():
        with stockfish() as engine:
            for said, board in cases.items():
                assert said in hint_steps(board, await find_hint(engine, board))[0]

    asyncio.run(check())


def test_the_answers_are_saved_with_the_review():
    board = board_after(sans="e4 e5 Nf3 Nc6 Bb5 a6 d3")

    async def review():
        with stockfish() as engine:
            await analyse(found := Review(board), engine)
        return found

    found = asyncio.run(review())
    kept = encoding.decode(board, json.loads(json.dumps(encoding.encode(found))))
    said = kept.move(7).explanation(chess.WHITE)
    assert said.harm.startswith("This leaves your bishop on b5 to be taken")
    assert said.cause == "Black was already threatening that."
    assert said == found.move(7).explanation(chess.WHITE)


class Greedy:
    """It plays at random, and likes to take."""

    name, rng = "Greedy", random.Random(1)

    def line(self, board):
        position = board.copy(stack=False)
        while len(position.move_stack) < 12 and (moves := list(position.legal_moves)):
            forcing = [move for move in moves if position.is_capture(move) or move.promotion]
            position.push(self.rng.choice(forcing if forcing and self.rng.random() < 0.7 else moves))
        return tuple(position.move_stack)

    async def search(self, board, limit, *, root_moves=(), lines=1):
        line = self.line(board)
        return SearchResult(line[0], (Line(chess.engine.PovScore(Cp(0), board.turn), line, 1),))


def test_every_reason_on_random_lines_can_be_worded_and_replayed():
    engine, replayed = Greedy(), 0
    for game in range(12):
        board = chess.Board.from_chess960_pos(game * 70) if game % 2 else chess.Board()
        while board.legal_moves.count() > 1 and board.ply() < 90:
            best, (move, *reply) = engine.line(board), engine.line(board)
            before, answer = Evaluation(Cp(150), best, DEEP), Evaluation(Cp(200), tuple(reply), DEEP)
            graded = ReviewedMove(1, board.copy(stack=1), move, phase_of(board), before, answer)
            graded = asyncio.run(explained(engine, graded))
            if graded.grade.is_error:
                assert graded.explanation().text.endswith(".")
                assert board.san(best[0]) in graded.explanation().text
                assert not re.search(r"[KQRBN]x?[a-h][1-8]|O-O", graded.explanation(None, "words").text)
                if (harm := graded.reason.harm) and harm.takes_a_piece:
                    end = after(board, [move, *harm.moves])
                    assert (balance(end) - balance(after(board, [move]))) * (1 if board.turn else -1) < 0
                    replayed += 1
            board.push(move)
    assert replayed > 20
