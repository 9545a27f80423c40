"""Each kind of reason, on what Stockfish really answered."""

import random
from dataclasses import replace

import chess
import pytest
from chess.engine import Cp, Mate

from app.core.positions import after
from app.motifs.endings import exact_winner, has_opposition
from app.motifs.winning import winning_motif
from app.reasons.captures import captures_in, difference, kinds
from app.reasons.reason import Cause, Fact, Lapse, Means, Tactic
from app.reasons.tactics import achievement, prize_of
from app.reasons.voice import Voice
from app.review import ReviewedMove
from app.review.attacks import attack_in
from app.review.causes import Inquiry
from app.review.combinations import has_another_defence, is_offered, told_by_moves
from app.review.enablers import is_saved, lapse_of
from app.review.endings import lone_pawn_fact
from app.review.evaluation import DEEP, Evaluation
from app.review.futures import Futures
from app.review.gains import Spoils, gain_of, opportunity
from app.review.phases import phase_of
from app.review.questions import PASS, Known
from tests.habits.examples import QUIET
from tests.review.lines import board_after, line_of
from tests.review.recorded import CASES, recorded


@pytest.mark.parametrize("name", CASES)
def test_each_kind_is_told(name):
    move = recorded(name)
    assert move.question is None, "Record this case again."
    assert move.explanation(move.color).text == CASES[name]["says"]


@pytest.mark.parametrize(
    ("played", "better", "lost"),
    [
        ("Bxc6 dxc6 Nxe5 Qd4 O-O Qxe5", "Ba4", (chess.KNIGHT,)),
        ("d3 axb5", "Bxc6 dxc6", (chess.BISHOP,)),
        ("d3 axb5", "O-O axb5", ()),
        ("Bxc6 dxc6", "Ba4", ()),
    ],
    ids=["beside a trade", "a man that the better line trades", "lost in both", "an even trade"],
)
def test_only_what_differs_between_two_lines_counts(played, better, lost):
    board = board_after(sans="e4 e5 Nf3 Nc6 Bb5 a6")
    one, other = (captures_in(board, line_of(board, each.split())) for each in (played, better))
    assert kinds(difference(one, other)[0], chess.BLACK) == lost


@pytest.mark.parametrize(
    ("game", "moves", "deed"),
    [
        ("e4 e5 Bc4 Nc6", "Qh5 g6", "threatens checkmate"),
        ("e4 e5 Nf3 f6 Nxe5 fxe5", "Qh5+ Ke7 Qxe5+ Kf7 Bc4+", "leads to repeated checks"),
        ("e4 e5 Nf3 f6 Nxe5 fxe5", "Qh5+ g6 Qxe5+ Qe7 Qxh8", None),
    ],
)
def test_an_attack_is_a_threat_of_mate_or_three_checks(game, moves, deed):
    board = board_after(sans=game)
    line = line_of(board, moves.split())
    attack = attack_in(Known(board, Evaluation(Cp(300), line, DEEP), is_before=False), line)
    assert (attack and achievement(board, Tactic(Means.ATTACK, line, attack=attack), Voice())) == deed


def test_a_skewer_is_named_when_the_man_in_front_sells_itself():
    board = chess.Board("4k2r/5p1p/5qp1/8/N7/B7/5PPP/3R2K1 w - - 0 1")
    motif = winning_motif(board, line_of(board, ["Bb2", "Qxb2", "Nxb2"]), 2)
    assert (motif.theme, motif.targets) == ("skewer", ("f6", "h8"))


@pytest.mark.parametrize(("score", "is_a_defence"), [(200, True), (500, False)])
def test_a_gain_is_not_named_if_taking_the_attacker_avoids_it_at_no_cost(score, is_a_defence):
    board = chess.Board("r3k3/5ppp/1bn5/1N6/5B2/8/5PPP/6K1 w - - 0 1")
    fork, taken = (line_of(board, each.split()) for each in ("Nc7+ Kd7 Nxa8", "Nc7+ Bxc7 Bxc7 Kd7"))
    probes = {taken[:2]: Evaluation(Cp(score), taken[2:], DEEP)}
    known = Known(board, Evaluation(Cp(200), fork, DEEP, probes=probes), is_before=False)
    assert has_another_defence(known, fork, captures_in(board, fork)[0]) == is_a_defence


def test_a_gain_is_not_named_if_it_needs_the_wrong_recapture():
    board = chess.Board("6k1/5ppp/8/7b/1b6/5N1P/3N1PP1/3QR1K1 b - - 0 1")
    line, other = (line_of(board, each.split()) for each in ("Bxf3 Nxf3 Bxe1", "Bxf3 gxf3 h6"))
    probes = {other[:2]: Evaluation(Cp(-900), other[2:], DEEP)}
    known = Known(board, Evaluation(Cp(-900), line, DEEP, probes=probes), is_before=True)
    assert has_another_defence(known, line, captures_in(board, line)[2])


@pytest.mark.parametrize(("better", "saves"), [("Bxc6 Kxe3", True), ("Rxf3+ gxf3 Bxc6", False)])
def test_a_move_that_leaves_a_man_hanging_does_not_save_it(better, saves):
    board = chess.Board("6k1/1b3ppp/2P5/8/8/4rN2/P4KPP/R7 b - - 0 1")
    played, better = (line_of(board, each.split()) for each in ("Re8 cxb7", better))
    answers = (Evaluation(Cp(0), line, DEEP) for line in (better, played[1:]))
    assert is_saved(Futures.untested(board, played[0], *answers), captures_in(board, played)[0]) == saves


@pytest.mark.parametrize(("mate_after_a_pass", "lapse"), [(0, Lapse.IGNORED), (-2, None)])
def test_a_mate_was_threatened_only_if_it_was_as_short(mate_after_a_pass, lapse):
    board = chess.Board("6k1/p4ppp/8/8/8/8/5PPP/3R2K1 b - - 0 1")
    played, better = (line_of(board, each.split()) for each in ("a6 Rd8#", "Kf8"))
    probes = {(PASS, played[1]): Evaluation(Mate(mate_after_a_pass), (), DEEP)}
    before, reply = Evaluation(Cp(-500), better, DEEP, probes=probes), Evaluation(Mate(1), played[1:], DEEP)
    futures = Futures.untested(board, played[0], before, reply)
    assert lapse_of(futures, Tactic(Means.MATE, played[1:], mate_in=1), may_ask=True) is lapse


@pytest.mark.parametrize(
    ("rank", "moves", "deed"),
    [
        ("8", "Nb5 h6", "wins material by threatening Nc7+, a move that forks Black's king and rook"),
        ("3b4", "Nb5 Bg7", "wins a rook: after Bg7, Nc7+ forks Black's king and rook"),
    ],
    ids=["the defence looks on", "the defence saves another man"],
)
def test_a_motif_that_the_defence_merely_lets_happen_is_told_as_a_threat(rank, moves, deed):
    board = chess.Board(f"r3k3/1p3p1p/6p1/8/{rank}/N7/5PPP/6K1 w - - 0 1")
    line = line_of(board, f"{moves} Nc7+ Kd7 Nxa8".split())
    spoils = Spoils(line, captures_in(board, line), captures_in(board, line))
    tactic = gain_of(Known(board, Evaluation(Cp(300), line, DEEP), is_before=True), [spoils])
    assert achievement(board, tactic, Voice()) == deed


def test_a_man_that_could_step_away_is_offered_by_the_engine_and_not_won_by_force():
    board = board_after(sans="e4 e5 Qh5 Nc6 Bc4 g6 Qg4")
    line = line_of(board, ["d5", "Qxc8", "Qxc8"])
    assert is_offered(board, line, captures_in(board, line)[1])


def card(fen, played, better, was, now):
    """Of the first move of any of the `played` futures, with the mover's scores."""
    board = chess.Board(fen)
    played, better = ([line_of(board, each.split()) for each in side] for side in (played, better))
    before = Evaluation(was, better[0], DEEP, futures=(*better, *better, *better)[:3])
    replies = [line[1:] for line in played]
    reply = Evaluation(-now, replies[0], DEEP, futures=(*replies, *replies, *replies)[:3])
    move = ReviewedMove(1, board, played[0][0], phase_of(board), before, reply)
    while (question := move.question) is not None:  # no probe finds anything
        side = "before" if question.is_before else "reply"
        probes = {**getattr(move, side).probes, question.moves: Evaluation(Cp(0), (), DEEP)}
        move = replace(move, **{side: replace(getattr(move, side), probes=probes)})
    return move.explanation(board.turn).text


def test_a_capture_that_is_answered_in_kind_takes_and_does_not_win():
    fen = "r4bk1/p4ppp/8/2N5/4B3/8/5PPP/6K1 b - - 0 1"
    text = card(fen, ["h6 Nd7 Bd6 Bxa8"], ["Bxc5 Bxa8"], Cp(0), Cp(-400))
    assert text == "This misses that White's knight on c5 can be taken. Bxc5 takes a knight."


def test_a_free_queen_is_named_although_one_future_loses_her_anyway():
    fen = "r4rk1/ppp2p1p/6pn/8/6Q1/7P/PPP2PP1/6K1 b - - 0 1"
    played = ["Kh8 Qxg6 fxg6 g4 Nxg4 hxg4 Rxf2 Kxf2", "Kh8 Qg3 Rg8 a3 a6 a4"]
    text = card(fen, played, ["Nxg4 hxg4"], Cp(900), Cp(100))
    assert "Nxg4 wins the queen for a knight." in text


@pytest.mark.parametrize(
    ("was", "quiet_plies", "remedy"),
    [
        (-600, 0, "Kf8 would have held out longer."),
        (-2500, 0, "The game was lost after Kf8 too."),
        (-2500, 90, "Kf8 would have held out longer."),
    ],
)
def test_nothing_is_promised_of_the_better_move_in_a_hopeless_game(was, quiet_plies, remedy):
    fen = f"6k1/p4ppp/8/8/8/8/5PPP/3R2K1 b - - {quiet_plies} 80"
    assert card(fen, ["a6 Rd8#"], ["Kf8"], Cp(was), Mate(-1)).endswith(remedy)


def test_a_pawn_that_falls_after_the_better_move_too_is_no_cause():
    fen = "2r3k1/1p3ppp/p7/8/P7/7P/5PP1/1R4K1 b - - 0 1"
    played, better = ["h6 Rxb7 Kf8 g3"], ["Rc4 Rxb7 g6 Ra7 Rxa4", "Rc7 g3 g6"]
    assert "b7" not in card(fen, played, better, Cp(0), Cp(-250))


def test_a_piece_that_falls_after_a_check_was_already_attacked():
    fen = "1k6/pp3pp1/3q4/7b/6P1/8/P3Q2P/2B3K1 b - - 0 1"
    assert card(fen, ["Qc5+ Be3 Qd6 gxh5"], ["Bg6"], Cp(100), Cp(-300)) == (
        "This allows Be3, which wins a bishop after Qd6 gxh5. "
        "Your bishop on h5 was already attacked. Bg6 saves the bishop."
    )


@pytest.mark.parametrize(("sequel", "is_told"), [("dxe5", True), ("dxe5 dxe5", False)])
def test_taking_back_fails_only_if_the_answer_comes_out_ahead(sequel, is_told):
    board = chess.Board("4k3/8/3p4/2p1P3/3P4/2P5/8/4K3 b - - 0 1")
    line = line_of(board, f"cxd4 cxd4 {sequel}".split())
    probes = {line[:2]: Evaluation(Cp(100), line[2:], DEEP)}
    known = Known(board, Evaluation(Cp(100), line[:1], DEEP, probes=probes), is_before=False)
    told = told_by_moves(known, Tactic(Means.LINE, line[:1]), line[:1], captures_in(board, line)[0])
    assert (told is not None) == is_told


def test_a_pawn_that_the_defence_throws_in_is_no_part_of_a_motifs_prize():
    board = board_after(sans="d4 e6 c4 Bb4+ Nc3 d6")
    line = line_of(board, ["Qa4+", "Nc6", "d5", "b5", "Qxb5", "Rb8", "Qxc6+", "Bd7"])
    spoils = Spoils(line, captures_in(board, line), captures_in(board, line))
    tactic = gain_of(Known(board, Evaluation(Cp(300), line, DEEP), is_before=False), [spoils])
    assert (tactic.theme, tactic.won) == ("pin", (chess.KNIGHT,))


SPURNED, TAKEN_BACK = "hxg5 Nd5 Nxd5 Bxd5 Nd4 Nxd4 Bxd4 c3 Ba7", "hxg5 Bxg5 Be6 Bd5 Nd4 Nxd4 Bxd4 Ne2 Ba7"


@pytest.mark.parametrize(
    ("futures", "prize"),
    [
        ((SPURNED, TAKEN_BACK), "the queen for a pawn"),
        ((TAKEN_BACK, SPURNED), "the queen for a pawn"),
        (("hxg5 Nd5 Nxd5 Bxd5 Be6 Bxg5 Qd7", SPURNED), "the queen for a pawn"),
        ((SPURNED, SPURNED), "at least the queen for a pawn"),
        (("hxg5 d4 exd4 Nxd4 Nxd4 Kh1", SPURNED), "at least the queen for a pawn"),
    ],
)
def test_a_prize_is_hedged_only_if_no_future_takes_back(futures, prize):
    board = board_after(sans=f"{QUIET} Qd2 Qe7")
    (move,), better = line_of(board, ["Qg5"]), line_of(board, ["Qe2", "Be6"])
    position = after(board, [move])
    lines = tuple(line_of(position, each.split()) for each in futures)
    reply = Evaluation(Cp(800), lines[0], DEEP, futures=lines)
    hung = Futures.of(board, move, Evaluation(Cp(0), better, DEEP), reply).hung
    assert prize_of(hung) == prize_of(opportunity(Known(position, reply, is_before=True))) == prize


def test_a_prize_too_mixed_to_name_is_just_material():
    won, given = (chess.QUEEN, chess.PAWN), (chess.ROOK, chess.KNIGHT)
    assert prize_of(Tactic(Means.LINE, (), won=won, given=given, is_least=True)) == "material"


def test_a_long_mate_that_starts_by_taking_a_free_piece_says_so():
    board = chess.Board("7k/8/8/8/8/1N6/1R3PPP/q5K1 w - - 0 1")
    mate = Tactic(Means.MATE, line_of(board, ["Nxa1"]), mate_in=9)
    assert achievement(board, mate, Voice()) == "takes the queen and forces checkmate"


@pytest.mark.parametrize(("was", "mate", "is_told"), [(-750, -14, False), (-750, -6, True), (0, -14, True)])
def test_a_remote_mate_is_no_cause_in_a_game_that_was_lost_anyway(was, mate, is_told):
    board = chess.Board("8/8/8/3k4/8/8/1P6/R3K3 b - - 0 1")
    better, played = (line_of(board, each.split()) for each in ("Kc4 Kd2", "Kd6 Ra5"))
    before, reply = Evaluation(Cp(was), better, DEEP), Evaluation(Mate(-mate), played[1:], DEEP)
    reason = Inquiry(board, played[0], before, reply, at_a_glance=True).reason()
    assert (reason.cause is Cause.MATE) == is_told


def test_an_opportunity_is_never_that_of_another_move():
    move = recorded("a capture that the engine puts off")
    assert move.reason.harm.moves[0] != move.reply.line[0]
    assert opportunity(Known(after(move.board, [move.move]), move.reply, is_before=False)) is None


def lone_pawn_positions(count):
    rng = random.Random(0)
    while count:
        board = chess.Board(None)
        board.set_piece_map(
            dict(
                zip(
                    rng.sample(chess.SQUARES, 3),
                    map(chess.Piece.from_symbol, "Kk" + rng.choice("Pp")),
                    strict=True,
                )
            )
        )
        board.turn = rng.random() < 0.5
        if board.is_valid():
            count -= 1
            yield board


def test_the_pawn_table_agrees_with_itself_a_move_later():
    for board in lone_pawn_positions(400):
        results = {exact_winner(after(board, [move])) for move in board.legal_moves} or {None}
        assert exact_winner(board) == next(
            each for each in (board.turn, None, not board.turn) if each in results
        )


def test_every_move_that_changes_the_result_of_a_lone_pawn_has_one_true_fact():
    seen = set()
    for board in lone_pawn_positions(1500):
        for move in (move for move in board.legal_moves if not move.promotion):
            position = after(board, [move])
            result = exact_winner(position)
            keeping = [
                each for each in position.legal_moves if exact_winner(after(position, [each])) == result
            ]
            if not position.pawns or not keeping:
                continue
            fact, later = lone_pawn_fact(board, move, keeping[0]), after(position, keeping[:1])
            assert (fact is None) == (result == exact_winner(board))
            assert fact is not Fact.OPPOSITION or has_opposition(later, position.turn)
            assert fact is not Fact.PAWN_TAKEN or later.occupied == later.kings
            seen.add(fact)
    assert len(seen - {None}) == 8
