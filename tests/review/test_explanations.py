import random

import chess
import pytest
from chess.engine import Cp

from app.review import ReviewedMove
from app.review.claims import Kind
from app.review.coach import idea, refutation
from app.review.evaluation import CAREFUL, DEEP, Evaluation
from app.review.phases import phase_of
from app.review.positions import after
from tests.review.lines import board_after, reviewed

FORK = "r3k3/7p/8/3N4/8/8/6PP/6K1 b - - 0 1"
BACK_RANK = "3r2k1/5ppp/8/8/8/8/5PPP/4R1K1 b - - 0 1"
CORNERED = "7k/7p/4Q2P/8/8/2r5/7P/6K1 w - - 0 1"
OPEN_DIAGONAL = "2rqr1k1/pp1n1pp1/4p2p/8/8/3Q4/PPB2PPP/R1B2RK1 b - - 0 20"

# name: position, moves to it, line played, best line, theme, text
CASES = {
    "fork": (
        FORK,
        "",
        "-400 h6 Nc7+ Kd7 Nxa8 Kc6 h4",
        "100 Kd8 Kf2 Ra2+ Kf3",
        "fork",
        "This allows Nc7+, forking your king and rook to win the rook. Kd8 would have guarded c7.",
    ),
    "missed fork": (
        FORK,
        "h6",
        "-100 h3 Kd7 Kf2 Kd6",
        "400 Nc7+ Kd7 Nxa8 Kc6 h4",
        "fork",
        "This misses Nc7+, forking Black's king and rook to win the rook.",
    ),
    "back rank": (
        BACK_RANK,
        "",
        "#-1 Rd2 Re8#",
        "0 Kf8 Kf1",
        "backRankMate",
        "This allows a back-rank mate with Re8#. Kf8 would have guarded e8.",
    ),
    "missed mate": (
        BACK_RANK,
        "Rd2",
        "0 h3 h6",
        "#1 Re8#",
        "backRankMate",
        "This misses a back-rank mate with Re8#.",
    ),
    "long mate": (
        "8/8/8/3k4/8/8/8/Q3K3 b - - 0 1",
        "",
        "#-9 Kc4 Qe5",
        "-1500 Ke4 Qc3",
        "mateIn5",
        "This allows a forced mate, starting with Qe5. Ke4 would have held out longer.",
    ),
    "offered": (
        "",
        "e4 e5 Nf3",
        "-900 Qh4 Nxh4 d6 Nf3",
        "-30 Nc6 Bb5 a6",
        "hangingPiece",
        "This puts your queen where it can be taken: Nxh4 wins it. Nc6 was better.",
    ),
    "ignored": (
        "",
        "e4 Nf6 e5",
        "-400 d6 exf6 exf6 d4",
        "-50 Nd5 d4 d6",
        None,
        "This does not meet the threat to your knight on f6: exf6 wins a knight for a pawn. "
        "Nd5 would have moved it out of danger.",
    ),
    "unguarded": (
        "",
        "e4 e5 Nf3 Nc6 Bc4",
        "-150 Na5 Nxe5 d6 Nf3",
        "-20 Bc5 c3 Nf6",
        None,
        "This takes a defender away from your pawn on e5: Nxe5 wins it. Bc5 was better.",
    ),
    "bad trade": (
        "",
        "e4 e5 Bc4 Nc6",
        "-300 Bxf7+ Kxf7 Nf3 d6",
        "20 Nf3 Bc5 c3",
        "hangingPiece",
        "This gives up a bishop for a pawn after Kxf7. Nf3 was better.",
    ),
    "no recapture": (
        "",
        "e4 e5 Nf3 Nc6 Bb5 a6 Bxc6",
        "-400 h6 Ba4 Nf6 d3",
        "-10 dxc6 O-O f6",
        None,
        "This leaves the bishop on c6 untaken. dxc6 was the way to recapture.",
    ),
    "skewer": (
        "7r/8/8/4k3/8/8/8/2B3K1 b - - 0 1",
        "",
        "-200 Kf6 Bb2+ Kf5 Bxh8 Ke4 Kf2",
        "50 Rc8 Bb2+ Ke4",
        "skewer",
        "This allows Bb2+, skewering your king and rook to win the rook. Rc8 was better.",
    ),
    "pin to the king": (
        "4k3/pp6/8/3q4/P7/8/1P3K2/R4B2 b - - 0 1",
        "",
        "-500 Qd7 Bb5 Qxb5 axb5 Kd7 Ke3",
        "100 Qd4+ Kg2 Kd8",
        "pin",
        "This allows Bb5, pinning your queen to the king to win the queen for a bishop. Qd4+ was better.",
    ),
    "pin to the queen": (
        "",
        "d4 d5 c4 e6 Nc3 Nf6 Bg5 dxc4 e4",
        "-400 a6 e5 b5 exf6 gxf6 Be3",
        "-50 Bb4 Bxc4 c5",
        "pin",
        "This allows e5, exploiting the pin on your knight to win it. Bb4 was better.",
    ),
    "discovery": (
        "6k1/5ppp/8/q7/8/3B4/5PPP/3R2K1 b - - 0 1",
        "",
        "-600 Qd5 Bxh7+ Kxh7 Rxd5 g6 h3",
        "100 g6 h3 Kg7",
        "discoveredAttack",
        "This allows Bxh7+, uncovering an attack on your queen to win the queen and a pawn for a bishop. "
        "g6 was better.",
    ),
    "trap": (
        "6k1/5ppp/3b4/8/8/8/5PPP/2B2K2 b - - 0 1",
        "",
        "-200 Bxh2 g3 Bxg3 fxg3 h5 Kf2",
        "0 Kf8 Ke2 Ke7",
        None,
        "This allows g3 Bxg3 fxg3, winning a bishop for two pawns. Kf8 was better.",
    ),
    "stalemate": (
        "7k/8/5K2/8/8/8/8/6Q1 w - - 0 1",
        "",
        "0 Qg6",
        "#1 Qg7#",
        None,
        "This is stalemate, so the game is drawn. Qg7# was better.",
    ),
    "perpetual": (
        "6k1/5pp1/8/8/8/1q6/r7/4Q2K b - - 0 1",
        "",
        "0 Qb2 Qe8+ Kh7 Qe4+ Kg8 Qe8+",
        "900 Qh3+ Kg1",
        None,
        "This allows a draw by perpetual check, starting with Qe8+. Qh3+ was better.",
    ),
    "in-between trades": (
        "",
        "e4 e5 Nf3 Nc6 d4 Nf6 Bg5 h6",
        "-400 Bb5 hxg5 Bxc6 dxc6 dxe5 Qxd1+ Kxd1 Ng4 Ke2",
        "-20 Bh4 d6 c3",
        None,
        "This does not meet the threat to your bishop on g5: hxg5 wins it. "
        "Bh4 would have moved it out of danger.",
    ),
    "king driven": (
        "",
        "e4 e5 f4 Nc6 g3 exf4",
        "-500 gxf4 Qh4+ Ke2 d5",
        "-120 Nc3 d5",
        None,
        "This allows Qh4+, driving your king to e2 before it has castled. Nc3 was better.",
    ),
    "castling": (
        "",
        "e4 e5",
        "-100 Ke2 Nf6 d3",
        "30 Nf3 Nc6",
        None,
        "This gives up the right to castle. Nf3 was better.",
    ),
    "development": (
        "",
        "e4 e5",
        "-40 a4 Nf6 d3",
        "30 Nf3 Nc6",
        None,
        "Nf3 was better, bringing a knight into play.",
    ),
    "doubled pawns": (
        "",
        "e4 e5 Nf3 d5",
        "-80 Na3 Bxa3 bxa3 Nc6 d3",
        "50 d3 Nc6 Be2",
        None,
        "This leaves your pawns doubled on the a-file after Bxa3 bxa3. d3 was better.",
    ),
    "stalemate allowed": (
        CORNERED,
        "",
        "0 Qf7 Rg3+ hxg3",
        "700 Kf2 Rc2+ Ke3",
        None,
        "This allows a draw by stalemate: Rg3+ hxg3. Kf2 was better.",
    ),
    "stalemate missed": (
        CORNERED,
        "Qf7",
        "-900 Rc8 Qb7 Rg8+ Kf2",
        "0 Rg3+ hxg3",
        None,
        "This misses a draw by stalemate: Rg3+ hxg3.",
    ),
    "a piece lost where the better line loses pawns": (
        "6k1/pp3ppp/8/8/4n3/8/3Q1PPP/2R3K1 b - - 0 1",
        "",
        "-900 Kf8 Qb4+ Kg8 Qxe4 g6 h3",
        "-600 Nf6 Rc7 h6 Rxb7 Kh7 Rxa7 Kg6 h3",
        "fork",
        "This allows Qb4+, forking your king and knight to win the knight. Nf6 would have held out longer.",
    ),
    "king attacked": (
        OPEN_DIAGONAL,
        "",
        "-350 a6 Qh7+ Kf8 Qh8+ Ke7 Qh7 Nf6",
        "0 Nf6 h3 a6 Rd1",
        None,
        "This lets White attack your king, starting with Qh7+. Nf6 was better.",
    ),
    "attack missed": (
        OPEN_DIAGONAL,
        "a6",
        "0 h3 Nf6 Rd1 b5",
        "350 Qh7+ Kf8 Qh8+ Ke7 Qh7 Nf6",
        None,
        "Qh7+ was better, starting an attack on Black's king.",
    ),
    "checks that are blocked are no attack": (
        "",
        "e4 e6 d4 d5 exd5 exd5 Nf3",
        "-90 c5 Bb5+ Nc6 O-O Nf6 Re1+ Be7 h3",
        "-10 c6 Bd3 Bd6 O-O",
        None,
        "c6 was better.",
    ),
    "pawn break missed": (
        "",
        "e4 e5",
        "-40 a3 Nf6",
        "30 d4 exd4 Qxd4",
        None,
        "d4 was better, challenging Black's centre pawn on e5.",
    ),
    "pawn break allowed": (
        "",
        "e4 e5 Nf3 Nc6",
        "-60 a3 d5 exd5 Qxd5 Nc3",
        "30 Ng1 Nf6 d3",
        None,
        "This allows d5, striking at your centre pawn on e4. Ng1 was better.",
    ),
    "time gained": (
        "",
        "d4 Nc6",
        "20 h3 d5 Nf3",
        "100 d5 Ne5 e4",
        None,
        "d5 was better, gaining time by attacking Black's knight on c6.",
    ),
    "late castling": (
        "r2qk2r/ppp2ppp/4n3/8/8/8/PPP2PPP/R1Q2RK1 b kq - 0 20",
        "",
        "200 a6 Re1 h6 h3",
        "300 O-O h3 h6",
        None,
        "O-O was better, getting your king out of the centre.",
    ),
    "nothing changed": ("", "e4 e5", "-40 a3 Nf6", "30 d3 d6 Nf3", None, "d3 was better."),
}


@pytest.mark.parametrize("case", CASES.values(), ids=CASES)
def test_each_cause_is_named(case):
    start, sans, played, best, theme, text = case
    move = reviewed(board_after(start, sans), played, best)
    assert move.explanation(move.color).text == text
    assert move.theme == theme


def fork(played, best="100 Kd8 Kf2 Ra2+ Kf3", **options):
    return reviewed(board_after(FORK), played, best, **options)


def test_a_fork_is_drawn_and_its_owner_is_named_for_other_readers():
    explanation = fork("-400 h6 Nc7+ Kd7 Nxa8 Kc6 h4").explanation()
    assert "forking Black's king and rook" in explanation.text
    assert {arrow.pgn() for arrow in explanation.arrows} == {"Ge8d8", "Rd5c7", "Rc7a8", "Rc7e8"}


def test_a_motif_that_the_line_does_not_cash_in_is_not_named():
    assert not fork("-400 h6 Nc7+ Kd7 Nb5 Kc6 Nc3").claim.kind.is_concrete


def test_a_loss_that_the_better_move_suffers_too_is_not_the_cause():
    assert not fork("-400 h6 Nc7+ Kd7 Nxa8 Kc6 h4", "-100 h5 Nc7+ Kd7 Nxa8 Kc6 h4").claim.kind.is_concrete


def test_material_that_the_score_does_not_miss_is_not_called_lost():
    assert not fork("30 h6 Nc7+ Kd7 Nxa8 Kc6 h4").claim.kind.is_concrete


def test_a_line_cut_off_in_the_middle_of_a_trade_wins_nothing():
    move = reviewed(board_after(sans="e4 e5 Nf3 Nc6 Bb5"), "-300 a6 Bxc6", "0 Nf6 O-O")
    assert not move.claim.kind.is_concrete


def test_a_pawn_that_is_given_away_later_is_not_a_pawn_won():
    move = reviewed(board_after(sans="e4 e5"), "-100 h3 d6 d4 exd4 Nf3 c5", "30 d3 d6 Nf3")
    assert not move.claim.kind.is_concrete


def test_a_pawn_that_steps_into_the_way_is_not_a_pawn_won():
    move = reviewed(board_after(sans="e4 e5 Nf3 Nc6"), "-100 h3 h6 d3", "30 Bb5 d5 exd5 Bd6 d3")
    assert not move.claim.kind.is_concrete


def test_a_recapture_that_a_lost_side_spurns_is_no_loss():
    board = board_after("8/5k2/6r1/8/1R3PP1/6K1/8/8 b - - 0 1")
    move = reviewed(board, "-900 Kf6 Rb6+ Kg7 Rxg6+ Kf8 Kh4", "-250 Ra6 Rb7+ Kg6")
    assert move.claim.kind is not Kind.LOSES_MATERIAL


def test_a_loss_that_needs_quiet_moves_is_told_only_after_a_deep_search():
    board = board_after("6k1/p4ppp/8/8/8/8/5PPP/2R3K1 b - - 0 1")
    lines = "-700 h6 Rc8+ Kh7 Ra8 g5 Rxa7 Kg6 g3", "-400 g6 Kf1 Kg7"
    assert reviewed(board, *lines, effort=DEEP).claim.kind is Kind.LOSES_MATERIAL
    assert not reviewed(board, *lines, effort=CAREFUL).claim.kind.is_concrete


def test_an_even_trade_that_both_lines_make_does_not_hide_a_loss():
    board = board_after("r3k3/8/8/8/6n1/4b3/6P1/2BQ1R1K w - - 0 1")
    move = reviewed(board, "200 Bxe3 Nxe3 Qd3 Nxf1 Qxf1 Kd7 Kg1", "450 Qe1 Kd7 Bxe3 Nxe3 Kg1")
    assert move.explanation().text.startswith(
        "This allows Nxe3, forking White's queen and rook to win the exchange."
    )


def test_a_perpetual_check_may_start_with_a_sacrifice():
    board = board_after("6rk/7p/8/8/1q6/8/Q4PPP/5RK1 w - - 0 1")
    move = reviewed(board, "0 Kh1 Rxg2 Kxg2 Qg4+ Kh1 Qf3+ Kg1 Qg4+ Kh1 Qf3+", "300 g3 Qe4")
    assert move.claim.kind is Kind.ALLOWS_PERPETUAL


def test_checks_without_end_in_a_level_line_are_perpetual():
    board = board_after("6k1/8/8/8/8/8/qr6/4Q1K1 b - - 0 1")
    move = reviewed(board, "0 Rc2 Qe8+ Kg7 Qe7+ Kg6 Qe4+ Kg5 Qe5+ Kg4", "600 Qf7 Qe3")
    assert move.claim.kind is Kind.ALLOWS_PERPETUAL
    assert reviewed(board, "0 Rc2 Qe8+ Kg7 Qe7+", "600 Qf7").claim.kind is not Kind.ALLOWS_PERPETUAL


def test_the_exchange_stays_won_though_a_pawn_goes_later():
    board = board_after("r3k3/1b5p/8/3N4/8/8/6PP/6K1 b - - 0 1")
    move = reviewed(board, "-150 h6 Nc7+ Kd7 Nxa8 Bxa8 h4 Kd6 g3 Ke5 g4 Kf4 Kh2 Kxg4", "100 Kd8 Kf2")
    assert move.theme == "fork"
    assert move.claim.tactic.worth == 2


def test_a_trap_is_named_by_the_move_that_sets_it():
    board = board_after("rn2kb1r/pp3ppp/8/8/8/5Q2/5PPP/6K1 b - - 0 1")
    move = reviewed(board, "-700 h6 Qxb7 h5 h3 h4 Qxa8 Be7 Kh2", "0 Nc6 h3")
    assert move.explanation(chess.BLACK).text.startswith("This allows Qxb7, trapping your rook")


def test_a_piece_that_is_thrown_away_is_not_a_piece_won():
    board = board_after("6k1/5ppp/8/8/4n3/7P/5PP1/5RK1 b - - 0 1")
    move = reviewed(board, "-600 Nd2 Re1 h6 Re3 Nf3+ gxf3 Kh7 Kg2", "-300 Nf6 Kh2")
    assert not move.claim.kind.is_concrete


def test_a_long_line_counts_if_the_loser_never_has_a_free_move():
    board = board_after("2k1r3/8/6n1/5p2/4nP2/3R1K2/8/5B2 w - - 0 1")
    move = reviewed(board, "-500 Re3 Nh4+ Ke2 Ng3+ Kf2 Rxe3 Kxe3 Nxf1+ Kf2 Nd2 Ke2", "-200 Ra3 Kb8")
    assert "goes on to win a bishop" in move.explanation().text


def test_a_rook_given_away_is_told_before_the_distant_mate_that_follows():
    board = board_after("7r/7p/8/6k1/8/8/1R6/5K2 w - - 0 1")
    line = "Rb8 Rxb8 Ke2 h5 Kf3 h4"
    assert (
        reviewed(board, f"#-11 {line}", "-300 Kg2 h5").explanation().text.startswith("This puts White's rook")
    )
    assert reviewed(board, f"#-4 {line}", "-300 Kg2 h5").claim.kind is Kind.ALLOWS_MATE


def test_a_third_repetition_is_named():
    move = reviewed(
        board_after("7k/8/8/8/8/8/8/R3K3 w - - 0 1", "Ra2 Kg8 Ra1 Kh8 Ra2 Kg8 Ra1 Kh8"), "0 Ra2", "600 Ra7"
    )
    assert move.explanation().text.startswith("This repeats the position a third time")


def test_en_passant_in_a_starting_position_is_understood():
    board = board_after("4k3/8/8/3pP3/8/8/8/4K3 w - d6 0 2")
    text = reviewed(board, "0 Kd2 Ke7 Kd3", "300 exd6 Kd7 Ke2").explanation().text
    assert text == "This misses exd6, which wins a pawn."


def test_a_refutation_keeps_the_answer_back():
    assert refutation(fork("-400 h6 Nc7+ Kd7 Nxa8 Kc6 h4")).endswith("to win the rook.")
    assert refutation(reviewed(board_after(BACK_RANK, "Rd2"), "0 h3 h6", "#1 Re8#")) == ""


@pytest.mark.parametrize(
    ("start", "sans", "line", "said"),
    [
        (FORK, "h6", "400 Nc7+ Kd7 Nxa8 Kc6 h4", "fork"),
        (BACK_RANK, "Rd2", "#1 Re8#", "mate in one"),
        ("", "e4 e5 Nf3 Qh4", "900 Nxh4 d6 Nf3", "undefended"),
        ("", "e4 e5 Bc4 Nc6 Qh5", "0 g6 Qf3", "threatens mate"),
        ("", "e4 Nf6 e5", "0 Nd5 d4", "in danger"),
        ("", "e4 e5", "30 Nf3 Nc6", "into play"),
    ],
)
def test_a_hint_starts_with_the_idea(start, sans, line, said):
    board = board_after(start, sans)
    assert said in idea(board, reviewed(board, line, line).before)


def greedy_line(board, rng):
    position = board.copy(stack=False)
    while len(position.move_stack) < 12 and (moves := list(position.legal_moves)):
        forcing = [move for move in moves if position.is_capture(move) or move.promotion]
        position.push(rng.choice(forcing if forcing and rng.random() < 0.7 else moves))
    return tuple(position.move_stack)


def material(board, color):
    values = {chess.PAWN: 1, chess.KNIGHT: 3, chess.BISHOP: 3, chess.ROOK: 5, chess.QUEEN: 9}
    return sum(
        value * (len(board.pieces(kind, color)) - len(board.pieces(kind, not color)))
        for kind, value in values.items()
    )


def test_every_claim_on_random_lines_can_be_replayed():
    rng, replayed = random.Random(1), 0
    for game in range(8):
        board = chess.Board.from_chess960_pos(game * 70) if game % 2 else chess.Board()
        while board.legal_moves.count() > 1 and board.ply() < 110:
            best, (move, *reply) = greedy_line(board, rng), greedy_line(board, rng)
            before, answer = (
                Evaluation(Cp(150), best, DEEP),
                Evaluation(Cp(rng.choice((0, 300))), tuple(reply), DEEP),
            )
            graded = ReviewedMove(1, board.copy(stack=1), move, phase_of(board), before, answer)
            assert idea(board, before).endswith(".")
            if claim := graded.claim:
                text = graded.explanation().text
                assert text.endswith(".")
                assert text.count(". ") <= 1
                assert board.san(best[0]) in text
                if claim.kind is Kind.LOSES_MATERIAL and claim.tactic.worth > 1:
                    start = after(board, [move])
                    assert material(after(start, claim.tactic.moves), board.turn) < material(
                        start, board.turn
                    )
                    replayed += 1
            board.push(move)
    assert replayed > 20
