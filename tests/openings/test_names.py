import chess
import chess.pgn
import pytest

from app.openings.names import OpeningNames
from tools.openings.names import names_file


@pytest.fixture(scope="module")
def names():
    return OpeningNames(names_file())


def after(line):
    board = chess.Board()
    for san in line.split():
        board.push_san(san)
    return board


@pytest.mark.parametrize(
    ("line", "name"),
    [
        ("Nf3 Nc6 e4 e5 Bb5", "C60 Ruy Lopez"),
        ("e4 c5 Nf3 d6 d4 cxd4 Nxd4 Nf6 Nc3 a6", "B90 Sicilian Defense: Najdorf Variation"),
        ("e4 e5 Nf3 Nc6 Bb5 h5 h4 Rh6", "C60 Ruy Lopez"),
        ("d4 d5 c4 e6 Nf3", "D30 Queen's Gambit Declined"),
        ("d4 d5 c4 e6 Nc3 Nf6 Nf3 Bb4", "D38 Queen's Gambit Declined: Ragozin"),
    ],
)
def test_a_game_bears_the_name_of_its_last_named_position(names, line, name):
    assert str(names.of_game(after(line))) == name


def test_positions_without_a_name(names):
    assert names.of_game(chess.Board()) is None
    assert names.at(after("e4 e5 Nf3 Nc6 Bb5 h5 h4 Rh6")) is None
    assert names.of_game(chess.Board("4k3/8/8/8/8/8/4P3/4K3 w - - 0 1")) is None


def test_a_game_set_up_in_a_named_position_has_that_name(names):
    assert names.of_game(chess.Board(after("e4 e6").fen())).family == "French Defense"


@pytest.mark.parametrize(
    ("query", "first"),
    [
        ("ruy", "Ruy Lopez"),
        ("NAJD", "Sicilian Defense: Najdorf Variation"),
        ("gruenfeld defence", "Grünfeld Defense"),
        ("queens gambit", "Queen's Gambit"),
        ("King’s Gambit", "King's Gambit"),
        ("Caro–Kann", "Caro-Kann Defense"),
        ("c65", "Ruy Lopez: Berlin Defense"),
    ],
)
def test_search_finds_the_general_name_first(names, query, first):
    assert names.search(query)[0].name == first


@pytest.mark.parametrize("query", ["", "  ", ".*", "zzzz", "西"])
def test_search_without_a_match(names, query):
    assert names.search(query) == []


def test_the_moves_of_an_opening_lead_to_its_name(names):
    found = names.search("gambit", limit=300)
    assert len(found) == 300
    for opening in found:
        board = chess.Board()
        for move in opening.moves:
            board.push_uci(move.uci())
        assert names.at(board) == opening


def test_a_game_is_tagged_unless_it_names_its_own_opening(names):
    game = chess.pgn.Game.from_board(after("Nf3 Nc6 e4 e5 Bb5"))
    assert '[ECO "C60"]\n[Opening "Ruy Lopez"]\n\n1. Nf3 Nc6' in str(names.tagged(game))
    assert "ECO" not in game.headers
    game.headers["Opening"] = "Spanish"
    assert names.tagged(game).headers["Opening"] == "Spanish"


def test_other_data_is_refused():
    with pytest.raises(ValueError, match="opening names"):
        OpeningNames(b"<html>\n")
