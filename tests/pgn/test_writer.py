"""What leaves the app: PGN, links and file names."""

import chess
import chess.pgn
import pytest

from app.pgn import fen_link, game_file_name, parse_link, read_fen, read_pgn, safe_file_name, write_pgn


def test_the_export_format():
    game = chess.pgn.Game({"White": 'A "B" \\', "FEN": "7k/8/6K1/8/8/8/8/R7 w - - 0 1"})
    game.add_variation(chess.Move.from_uci("a1a8"), comment="a } b", starting_nags=[1]).set_clock(59.5)
    assert write_pgn(game).splitlines() == [
        '[Event "?"]',
        '[Site "?"]',
        '[Date "????.??.??"]',
        '[Round "?"]',
        r'[White "A \"B\" \\"]',
        '[Black "?"]',
        '[Result "1-0"]',
        '[FEN "7k/8/6K1/8/8/8/8/R7 w - - 0 1"]',
        '[SetUp "1"]',
        "",
        "1. Ra8# $1 { a ) b } { [%clk 0:00:59.5] } 1-0",
        "",
    ]
    assert list(game.headers) == ["White", "FEN"]


@pytest.mark.parametrize("fen", [chess.STARTING_FEN, "4k3/8/8/8/8/8/8/RK5R b H - 3 9"])
def test_a_position_link_reads_back(fen):
    board = read_fen(fen)
    link = fen_link("https://example.org/chess/#games", board)
    assert link.startswith("https://example.org/chess/#fen=")
    assert " " not in link
    assert parse_link(link).games[0].board() == board


@pytest.mark.parametrize(
    "link",
    [
        "#pgn=1.%20e4%20d5%202.%20Bb5+%20c6",
        "#pgn=1.+e4+d5+2.+Bb5%2B+c6",
        "#pgn=e4_d5_Bb5+_c6",
        "#pgn=1. e4 d5 2. Bb5+ c6",
    ],
)
def test_spaces_in_links(link):
    reading = parse_link(link)
    assert reading.problems == []
    assert write_pgn(reading.games[0]) == write_pgn(read_pgn("e4 d5 Bb5+ c6").games[0])


def test_other_links_and_bad_ones():
    assert [parse_link(text) for text in ("", "#games", "#pgn", "1. e4 {see #fen=x}")] == [None] * 4
    reading = parse_link("#fen=8/8/8/8/8/8/8/K7")
    assert reading.games == []
    assert "Black has no king" in str(reading.problems[0])


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("<img src=x onerror=alert(1)>", "img-src-x-onerror-alert-1.pgn"),
        ("../../etc\\passwd\0", "etc-passwd.pgn"),
        ("Таль – Hübner\u202e", "Таль-Hübner.pgn"),
        ("???", "kibitz.pgn"),
        ("NUL", "kibitz-NUL.pgn"),
        ("王" * 200, "王" * 40 + ".pgn"),
    ],
)
def test_safe_file_names(name, expected):
    assert safe_file_name(name) == expected


def test_a_game_is_named_by_its_players_and_date():
    assert game_file_name({"White": "Ann", "Black": "?", "Date": "2024.05.??"}) == "Ann-vs-Black-2024-05.pgn"


@pytest.mark.parametrize(
    ("given", "written"),
    [
        *((each, "2025.03.04") for each in ("2025-03-04", "2025/3/4", "4 March 2025", "2025.03.04")),
        ("25.03.2025", "2025.03.25"),
        ("2025", "2025.??.??"),
        *((each, each) for each in ("2025.03.??", "????.??.??", "03/04/2025", "1924/25", "2025.??.04")),
    ],
)
def test_a_date_is_written_as_pgn_has_it_unless_that_would_lose_something(given, written):
    assert f'[Date "{written}"]' in write_pgn(read_pgn(f'[Date "{given}"]\n\n1. e4 *').games[0])
