"""One example of each thing that the review can say."""

import pytest

from tests.review.lines import BACK_RANK, FORK, board_after, reviewed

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
        "This allows Nc7+, which forks your king and rook to win the rook. Kd8 was better: it guards c7.",
    ),
    "missed fork": (
        FORK,
        "h6",
        "-100 h3 Kd7 Kf2 Kd6",
        "400 Nc7+ Kd7 Nxa8 Kc6 h4",
        "fork",
        "This misses a fork. Nc7+ forks Black's king and rook to win the rook.",
    ),
    "back rank": (
        BACK_RANK,
        "",
        "#-1 Rd2 Re8#",
        "0 Kf8 Kf1",
        "backRankMate",
        "This allows a back-rank mate with Re8#. Your rook was guarding e8 until this move. Kf8 was "
        "better: it guards e8.",
    ),
    "missed mate": (
        BACK_RANK,
        "Rd2",
        "0 h3 h6",
        "#1 Re8#",
        "backRankMate",
        "This misses a forced mate. Re8# is a back-rank mate.",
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
        "This puts your queen where it can be taken: Nxh4 wins it. Nc6 was better: it keeps your queen "
        "safe on d8.",
    ),
    "ignored": (
        "",
        "e4 Nf6 e5",
        "-400 d6 exf6 exf6 d4",
        "-50 Nd5 d4 d6",
        None,
        "This leaves your knight on f6 to be taken: exf6 wins a knight for a pawn. White was already "
        "threatening that. Nd5 was better: it moves your knight out of danger.",
    ),
    "unguarded": (
        "",
        "e4 e5 Nf3 Nc6 Bc4",
        "-150 Na5 Nxe5 d6 Nf3",
        "-20 Bc5 c3 Nf6",
        None,
        "This leaves your pawn on e5 to be taken: Nxe5 wins it. Your knight was guarding e5 until this "
        "move. Bc5 was better: it keeps e5 guarded.",
    ),
    "bad trade": (
        "",
        "e4 e5 Bc4 Nc6",
        "-300 Bxf7+ Kxf7 Nf3 d6",
        "20 Nf3 Bc5 c3",
        "hangingPiece",
        "This gives up a bishop for a pawn after Kxf7. Nf3 was better: it keeps your bishop safe on c4.",
    ),
    "no recapture": (
        "",
        "e4 e5 Nf3 Nc6 Bb5 a6 Bxc6",
        "-400 h6 Ba4 Nf6 d3",
        "-10 dxc6 O-O f6",
        None,
        "This leaves the bishop on c6 untaken. dxc6 takes back the bishop.",
    ),
    "skewer": (
        "7r/8/8/4k3/8/8/8/2B3K1 b - - 0 1",
        "",
        "-200 Kf6 Bb2+ Kf5 Bxh8 Ke4 Kf2",
        "50 Rc8 Bb2+ Ke4",
        "skewer",
        "This allows Bb2+, which skewers your king and rook to win the rook. The move puts your king in "
        "harm's way on f6. Rc8 was better: it gains time by driving White's bishop from c1.",
    ),
    "pin to the king": (
        "4k3/pp6/8/3q4/P7/8/1P3K2/R4B2 b - - 0 1",
        "",
        "-500 Qd7 Bb5 Qxb5 axb5 Kd7 Ke3",
        "100 Qd4+ Kg2 Kd8",
        "pin",
        "This allows Bb5, which pins your queen to the king to win the queen for a bishop. The move puts "
        "your queen in harm's way on d7. Qd4+ was better: it puts your queen on a safer square.",
    ),
    "pin to the queen": (
        "",
        "d4 d5 c4 e6 Nc3 Nf6 Bg5 dxc4 e4",
        "-400 a6 e5 b5 exf6 gxf6 Be3",
        "-50 Bb4 Bxc4 c5",
        "pin",
        "This allows e5, which exploits the pin on your knight to win it. Bb4 was better: it pins White's "
        "knight on c3.",
    ),
    "discovery": (
        "6k1/5ppp/8/q7/8/3B4/5PPP/3R2K1 b - - 0 1",
        "",
        "-600 Qd5 Bxh7+ Kxh7 Rxd5 g6 h3",
        "100 g6 h3 Kg7",
        "discoveredAttack",
        "This allows Bxh7+, which uncovers an attack on your queen to win the queen and a pawn for a "
        "bishop. The move puts your queen in harm's way on d5. g6 was better: it blocks the line of "
        "White's bishop on d3.",
    ),
    "trap": (
        "6k1/5ppp/3b4/8/8/8/5PPP/2B2K2 b - - 0 1",
        "",
        "-200 Bxh2 g3 Bxg3 fxg3 h5 Kf2",
        "0 Kf8 Ke2 Ke7",
        None,
        "This allows g3, which wins a bishop for two pawns after Bxg3 fxg3. The move puts your bishop in "
        "harm's way on h2. Kf8 was better: it keeps your bishop safe on d6.",
    ),
    "stalemate": (
        "7k/8/5K2/8/8/8/8/6Q1 w - - 0 1",
        "",
        "0 Qg6",
        "#1 Qg7#",
        None,
        "This is stalemate, so the game is drawn. Qg7# was better: it is mate.",
    ),
    "perpetual": (
        "6k1/5pp1/8/8/8/1q6/r7/4Q2K b - - 0 1",
        "",
        "0 Qb2 Qe8+ Kh7 Qe4+ Kg8 Qe8+",
        "900 Qh3+ Kg1",
        None,
        "This allows a draw by perpetual check, starting with Qe8+. Qh3+ was better: it gives check, and "
        "forces the play.",
    ),
    "in-between trades": (
        "",
        "e4 e5 Nf3 Nc6 d4 Nf6 Bg5 h6",
        "-400 Bb5 hxg5 Bxc6 dxc6 dxe5 Qxd1+ Kxd1 Ng4 Ke2",
        "-20 Bh4 d6 c3",
        None,
        "This leaves your bishop on g5 to be taken: hxg5 wins it. Black was already threatening that. Bh4 "
        "was better: it moves your bishop out of danger.",
    ),
    "king driven": (
        "",
        "e4 e5 f4 Nc6 g3 exf4",
        "-500 gxf4 Qh4+ Ke2 d5",
        "-120 Nc3 d5",
        None,
        "This allows Qh4+, which drives your king to e2, so that it cannot castle. Your pawn was guarding "
        "h4 until this move. Nc3 was better: it keeps h4 guarded.",
    ),
    "castling": (
        "",
        "e4 e5",
        "-100 Ke2 Nf6 d3",
        "30 Nf3 Nc6",
        None,
        "This gives up the right to castle. Nf3 was better: it attacks Black's pawn on e5.",
    ),
    "development": (
        "",
        "e4 e5",
        "-40 a4 Nf6 d3 Nc6 c3 d5",
        "30 Nf3 Nc6 Bc4 Bc5 c3 d6",
        None,
        "This brings no new piece out, and costs time in the opening. Nf3 was better: it brings a knight "
        "into play.",
    ),
    "doubled pawns": (
        "",
        "e4 e5 Nf3 d5",
        "-80 Na3 Bxa3 bxa3 Nc6 d3",
        "50 d3 Nc6 Be2",
        None,
        "This allows Bxa3, which leaves your pawns doubled on the a-file. d3 was better: it protects your "
        "pawn on e4.",
    ),
    "stalemate allowed": (
        CORNERED,
        "",
        "0 Qf7 Rg3+ hxg3",
        "700 Kf2 Rc2+ Ke3",
        None,
        "This allows a draw by stalemate, starting with Rg3+. Kf2 was better: it brings your king towards "
        "the centre.",
    ),
    "stalemate missed": (
        CORNERED,
        "Qf7",
        "-900 Rc8 Qb7 Rg8+ Kf2",
        "0 Rg3+ hxg3",
        None,
        "This misses a draw by stalemate. Rg3+ forces it, and this may follow: hxg3.",
    ),
    "a piece lost where the better line loses pawns": (
        "6k1/pp3ppp/8/8/4n3/8/3Q1PPP/2R3K1 b - - 0 1",
        "",
        "-900 Kf8 Qb4+ Kg8 Qxe4 g6 h3",
        "-600 Nf6 Rc7 h6 Rxb7 Kh7 Rxa7 Kg6 h3",
        "fork",
        "This allows Qb4+, which forks your king and knight to win the knight. The move puts your king in "
        "harm's way on f8. Nf6 would have held out longer: it stops the threat of mate.",
    ),
    "king attacked": (
        OPEN_DIAGONAL,
        "",
        "-350 a6 Qh7+ Kf8 Qh8+ Ke7 Qh7 Nf6",
        "0 Nf6 h3 a6 Rd1",
        None,
        "This lets White attack your king, starting with Qh7+. Nf6 was better: it guards h7.",
    ),
    "attack missed": (
        OPEN_DIAGONAL,
        "a6",
        "0 h3 Nf6 Rd1 b5",
        "350 Qh7+ Kf8 Qh8+ Ke7 Qh7 Nf6",
        None,
        "This misses a chance to attack Black's king. Qh7+ starts it, and this may follow: Kf8 Qh8+ Ke7 Qh7.",
    ),
    "checks that are blocked are no attack": (
        "",
        "e4 e6 d4 d5 exd5 exd5 Nf3",
        "-90 c5 Bb5+ Nc6 O-O Nf6 Re1+ Be7 h3",
        "-10 c6 Bd3 Bd6 O-O",
        None,
        "c6 was better: it stops Bb5+.",
    ),
    "a recapture counts in what is given up": (
        "6k1/pp3p1p/6P1/4N3/8/3B4/P7/6K1 b - - 0 1",
        "fxg6",
        "100 Nxg6 hxg6 Bxg6 Kg7 Bd3 Kf6",
        "500 Kf2 Kg7 Ke3 Kf6",
        None,
        "This gives up a knight for two pawns after hxg6 Bxg6. Kf2 was better: it keeps your knight safe "
        "on e5.",
    ),
    "the attacker removed": (
        "3r2k1/5ppp/8/8/8/8/5PPP/3R2K1 w - - 0 1",
        "",
        "#-1 Kh1 Rxd1#",
        "#1 Rxd8#",
        "backRankMate",
        "This allows a back-rank mate with Rxd1#. The move puts your king in harm's way on h1. Rxd8# was "
        "better: it is a back-rank mate.",
    ),
    "deflection": (
        "8/p1k2p2/4p1b1/n7/5N2/7B/P7/6K1 b - - 0 1",
        "",
        "-20 a6 Nxg6 fxg6 Bxe6 Kd6 Bg8 Nc6",
        "150 Bf5 Bxf5 exf5 Kf2 Kd6",
        "deflection",
        "This allows Nxg6, which draws the guard away from your e-pawn to win it. Bf5 was better: it "
        "offers to trade off White's bishop, and trades help the side that is ahead.",
    ),
    "queen trade": (
        "r2q2k1/pp3ppp/8/8/8/8/PP3PPP/R2Q2K1 b - - 0 1",
        "",
        "-100 Qxd1+ Rxd1 Kf8 Kf1",
        "0 Qe7 h3 h6 a3",
        None,
        "This lets the queens come off, and your position is better with them on. Qe7 was better.",
    ),
    "guard removed": (
        "6k1/5ppp/5n2/3b2B1/8/8/5PPP/3R2K1 b - - 0 1",
        "",
        "-400 h5 Bxf6 gxf6 Rxd5 Kg7 g3",
        "0 Be6 Bxf6 gxf6 h3",
        "capturingDefender",
        "This allows Bxf6, which removes the guard of your bishop to win it. Be6 was better: it moves your"
        " bishop out of danger.",
    ),
    "in-between move": (
        "4k3/p7/8/8/1b2p3/2N5/1P6/4R1K1 b - - 0 1",
        "",
        "-700 Bxc3 Rxe4+ Kd7 bxc3 a6 Kf2",
        "-450 Bc5+ Kf1 e3",
        "intermezzo",
        "This allows Rxe4+, which comes in between, before taking back, to win a pawn. The move puts your "
        "bishop in harm's way on c3. Bc5+ was better: it puts your bishop on a safer square.",
    ),
    "a line opened behind a skewer": (
        "4k2r/6p1/5q2/8/3P4/5NB1/5PP1/3Q2K1 b - - 0 1",
        "",
        "-500 g5 Be5 Qg6 Bxh8 Qe6 Be5",
        "-100 Kf7 Qe2",
        "skewer",
        "This allows Be5, which skewers your queen and rook to win the rook. Moving the pawn off g7 opens "
        "the way for White's bishop. Kf7 was better.",
    ),
    "a piece, though the better line sheds pawns": (
        "r3k3/8/2n2n2/3pp2p/2B1P3/5N2/8/4K3 w - - 0 1",
        "exd5",
        "-500 Nxd5 Bxd5 Kd7 Ke2",
        "-190 Na5 Nxe5 Nb7 Ng6 Nd6 Nf4 Ke7 Nxh5 Ng4 Nf4",
        "hangingPiece",
        "This gives up a knight for a pawn after Bxd5. Na5 was better: it moves your knight out of danger.",
    ),
    "a skewer missed for the pawn on its way": (
        "1r4k1/5p1p/3rP1p1/2K5/8/8/8/4Q3 b - - 0 1",
        "",
        "20 Rxe6 Qd2 Rc8+ Kb4",
        "700 Rc6+ Kd4 Rd8+ Ke4 Rxe6+ Kf4 Rxe1 Kf3 h5",
        "skewer",
        "This misses a skewer. Rc6+ leads to Kd4 Rd8+ Ke4 Rxe6+, skewering White's king and queen to win "
        "the queen.",
    ),
    "mate in place of a perpetual": (
        "6k1/5pp1/8/8/8/1q6/r7/4Q2K w - - 0 1",
        "",
        "#-2 Qg1 Qh3+ Qh2 Qxh2#",
        "0 Qe8+ Kh7 Qe4+ Kg8 Qe8+ Kh7 Qe4+",
        "mateIn2",
        "This allows mate in 2: Qh3+ Qh2 Qxh2#. Qe8+ was better: it draws by perpetual check.",
    ),
    "a pawn left unblocked": (
        "",
        "e4 e5 Nc3 d5 Nf3 d4 Ne2 c5",
        "-150 c3 d3 Ng3 a6 h4 h6",
        "-50 d3 Nc6 c3 Nge7",
        None,
        "This allows d3, which gains time by driving your knight from e2. Your pawn was guarding d3 until "
        "this move. d3 was better: it blocks Black's pawn on d4.",
    ),
    "a piece left where it is chased": (
        "4k3/8/8/3pP3/5r2/8/6K1/4R3 b - - 0 1",
        "",
        "-150 Kd7 Kg3 Rf8 Re2 Ke6",
        "0 Rf7 Kg3 Kd7 Re2",
        None,
        "This allows Kg3, which gains time by driving your rook from f4. Rf7 was better: it moves your rook "
        "out of danger.",
    ),
    "key square": (
        "8/8/4k3/8/8/4K3/4P3/8 w - - 0 1",
        "",
        "0 Kf3 Kf5 Ke3 Ke5",
        "500 Ke4 Kd6 Kf5",
        None,
        "This loses the fight for e4, a key square for promoting the pawn. A won ending is now a draw. Ke4"
        " was better: it takes the opposition.",
    ),
    "opposition": (
        "8/8/4k3/p7/P7/4K3/7P/8 w - - 0 1",
        "",
        "0 Kf3 Kf5 Ke3 Ke5",
        "500 Ke4 Kd6 Kf5",
        None,
        "This gives up the opposition after Kf5. A won ending is now a draw. Ke4 was better: it takes the "
        "opposition.",
    ),
    "the pawn's square": (
        "8/8/8/8/P4k2/8/8/K7 b - - 0 1",
        "",
        "-900 Kf3 a5 Ke4 a6",
        "0 Ke5 a5 Kd6 a6 Kc6",
        None,
        "This leaves your king outside the square of the a-pawn: it cannot catch it. A drawn ending is now"
        " lost. Ke5 was better: it stays close enough to catch the pawn.",
    ),
    "race": (
        "8/7p/8/P7/8/8/8/K1k5 w - - 0 1",
        "",
        "-900 Ka2 h5 Ka3 h4 Kb3 h3 a6 h2 a7 h1=Q",
        "900 a6 h5 a7 h4 a8=Q",
        None,
        "This loses the race: Black's h-pawn promotes first. A won ending is now lost. a6 was better: it "
        "promotes a pawn after h5 a7 h4 a8=Q.",
    ),
    "cut off": (
        "8/6k1/8/8/2P5/1K6/7r/R7 b - - 0 1",
        "",
        "-500 Rh8 Rf1 Rc8 Kb4",
        "0 Kf7 c5 Ke7",
        None,
        "This allows Rf1, cutting your king off from the passed pawn. A drawn ending is now lost. Kf7 was "
        "better: it brings your king towards the centre.",
    ),
    "shut in": (
        "",
        "d4 d5 Nf3",
        "-100 e6 h3 h6 a3 a6",
        "-30 Bf5 h3 h6 a3 a6",
        None,
        "This leaves your bishop on c8 shut in, with hardly a square. Bf5 was better: it brings a bishop "
        "into play.",
    ),
    "nothing changed": (
        "",
        "e4 e5",
        "-40 a3 Nf6",
        "30 d3 d6 Nf3",
        None,
        "d3 was better.",
    ),
}


@pytest.mark.parametrize("case", CASES.values(), ids=CASES)
def test_each_cause_is_named(case):
    start, sans, played, best, theme, text = case
    move = reviewed(board_after(start, sans), played, best)
    assert move.explanation(move.color).text == text
    assert move.theme == theme
