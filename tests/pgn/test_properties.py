"""Whatever goes in, the reader neither raises nor keeps an illegal move; whatever is written comes back."""

import shutil
import subprocess

import chess
import chess.pgn
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from app.pgn import FenError, parse_link, pgn_link, read_fen, read_pgn, write_pgn

PGN_EXTRACT = shutil.which("pgn-extract") or shutil.which("pgn-extract", path="/usr/games")
seeded = settings(derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck))

TOKENS = r"""
e4 e5 d4 d5 Nf3 Sf6 bxc3 BXC3 exd5 ♘c3 Крe2 e8=Q e8(D) a1h8 O-O 0-0-0 -- Z0 1. 2. 1... 0 ² ٣. … $1 $999
( ) { } ; % [ ] " \ “ ! ?? +- – # * 1-0 ½-½ [%clk word <br> > &quot;]
"""
FRAGMENTS = [
    *TOKENS.split(),
    *[
        '[Event "x"]',
        '[Variant "960"]',
        '[Result "?"]',
        '[FEN "4k3/1P6/8/8/8/8/8/5K1R w K - 0 9"]',
        "[Site a]",
    ],
    *["4k3/8/8/8/8/8/8/4K3", " ", " ", " ", "\n", "\n\n", "\r", "\ud800"],
]
soups = st.lists(st.sampled_from(FRAGMENTS), max_size=40).flatmap(
    lambda parts: st.sampled_from(["".join(parts), "1. e4 " + " ".join(parts)])
)
words = st.text(
    st.characters(categories=["L", "N", "P", "S"], exclude_characters="{}"), min_size=1, max_size=12
)
texts = words | st.sampled_from(['a "b" \\', "<img src=x onerror=alert(1)>", "1-0", "a ] [b", "; %", '"] x'])


@st.composite
def games(draw):
    game = chess.pgn.Game()
    if draw(st.booleans()):
        game.setup(chess.Board.from_chess960_pos(draw(st.integers(0, 959))))
    game.headers.update(White=draw(texts), Annotator=draw(texts), TimeControl="180+2")
    random = draw(st.randoms(use_true_random=True))
    nodes = [game]
    for _ in range(draw(st.integers(0, 40))):
        parent = random.choice(nodes) if random.random() < 0.15 else nodes[-1]
        if moves := list(parent.board().legal_moves):
            nodes.append(parent.add_variation(random.choice(moves)))
    for node in nodes[1:]:
        if random.random() < 0.2:
            node.comments.append(draw(texts | st.just('two\n[Event "lines"]\n\n1. e4')))
            node.nags.add(random.randrange(1, 140))
            node.set_clock(random.randrange(1800) / 10)
            node.set_arrows([(chess.A1, random.choice(chess.SQUARES))])
    return game


def tree(node):
    return node.move, node.comments, node.nags, [tree(child) for child in node.variations]


def assert_legal(node, board):
    for child in node.variations:
        assert not child.move or board.is_legal(child.move)
        board.push(child.move)
        assert_legal(child, board)
        board.pop()


@settings(seeded, max_examples=500)
@given(soups | st.text() | st.binary())
def test_any_input_gives_legal_games_or_a_problem(data):
    reading = read_pgn(data)
    assert reading.games or reading.problems
    assert all(map(str, reading.problems))
    for game in reading.games:
        assert game.board().is_valid()
        assert_legal(game, game.board())
        again = read_pgn(write_pgn(game).encode())
        assert (len(again.games), again.problems) == (1, [])


@settings(seeded, max_examples=200)
@given(st.text("kKqQrRpP12348/ wb-e09", max_size=12), st.integers(0, 50), st.integers(0, 12))
def test_a_damaged_fen_is_legal_or_refused(noise, start, length):
    fen = "r3k2r/8/8/3pP3/8/8/8/R3K2R w KQkq d6 0 9"
    try:
        board = read_fen(fen[:start] + noise + fen[start + length :])
    except FenError as error:
        assert str(error).startswith(("This is not a FEN: ", "This position is illegal: "))
    else:
        assert board.is_valid()


@settings(seeded, max_examples=30)
@given(games())
def test_a_written_game_and_its_link_read_back_the_same(game):
    for reading in read_pgn(write_pgn(game).encode()), parse_link(pgn_link("file:///a/index.html#x", game)):
        assert reading.problems == []
        (again,) = reading.games
        assert tree(again) == tree(game)
        assert again.board() == game.board()
        assert all(
            again.headers[name] == game.headers[name] for name in ("White", "Annotator", "TimeControl")
        )


def complaints(text):
    command = [PGN_EXTRACT, "-r", "--quiet"]
    return subprocess.run(command, input=text.encode(), capture_output=True, check=False).stderr


@pytest.mark.skipif(not PGN_EXTRACT, reason="pgn-extract is not installed")
@settings(seeded, max_examples=20)
@given(games())
def test_pgn_extract_has_no_complaint(game):
    assert complaints("1. e5 *")
    assert complaints(write_pgn(game) * 2) == b""


@pytest.mark.parametrize(
    "unit", ["{", "{ {a} ", "(", "[", '[a "', "\\", "1.", "1 ", "\n", " ", "e4", "$", "> ", "-"]
)
@pytest.mark.parametrize("start", ["", '[Event "x"]\n', "1. e4 "])
def test_long_repetitions_do_not_hang(start, unit):
    """Quadratic matching would take many minutes here."""
    reading = read_pgn(start + unit * (20_000 // len(unit)))
    assert reading.games or reading.problems
