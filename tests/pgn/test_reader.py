"""Each kind of input that the reader understands, and each kind that it reports."""

import gzip

import chess
import pytest

from app.pgn import Entry, index_pgn, read_pgn, write_pgn
from app.pgn.decoding import MAX_BYTES

OPENING = "e4 e5 Nf3 Nc6 Bb5 a6 Bxc6 dxc6 O-O Qd6 Re1 Kd8"
MOVES = "1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Bxc6 dxc6 5. O-O Qd6 6. Re1 Kd8"
GAME = f'[Event "Club"]\n[White "Ann"]\n[Black "Bo"]\n[Result "1-0"]\n\n{MOVES} 1-0\n'
PROMOTION = '[FEN "7k/1P6/8/8/8/8/8/K7 w - - 0 1"]\n\n'


def main_lines(reading):
    return [" ".join(node.san() for node in game.mainline()) for game in reading.games]


def clean(data):
    reading = read_pgn(data)
    assert [str(problem) for problem in reading.problems] == []
    return reading


def with_letters(letters):
    return MOVES.translate(str.maketrans(dict(zip("KQRBN", letters.split(), strict=True))))


@pytest.mark.parametrize(
    "letters",
    [
        *("K D T L S", "R D T F C", "R D T A C", "R D T B C", "K D T L P", "K H W G S", "K D V S J"),
        *(
            "K V B F H",
            "R D T N C",
            "K D T L R",
            "Ş V K F A",
            "Кр Ф Л С К",
            "Kp Ф Л C K",
            "Кр Ф Т С К",
            "КР Ф Л С К",
        ),
        *("♔ ♕ ♖ ♗ ♘", "♚ ♛ ♜ ♝ ♞", "k q r b n", "k d t l s", "r d t f c"),
    ],
)
def test_piece_letters(letters):
    assert main_lines(clean(with_letters(letters))) == [OPENING]


@pytest.mark.parametrize(
    "text",
    [
        MOVES.upper(),
        MOVES.lower(),
        OPENING,
        MOVES.replace(". ", "."),
        MOVES.replace(".", ""),
        MOVES.replace(".", " ."),
        MOVES.replace(".", ")"),
        MOVES.replace(" ", "\n"),
        MOVES.replace(" ", "\n\n"),
        MOVES.replace(" ", "\t"),
        MOVES.replace(" ", "\u00a0"),
        MOVES.replace(" ", " \u200b"),
        MOVES.replace("x", "×"),
        MOVES.replace("x", ":"),
        MOVES.replace("x", ""),
        MOVES.replace("O-O", "0–0"),
        MOVES.replace("O-O", "0 - 0"),
        MOVES.replace("O-O", "OO"),
        MOVES.replace("O-O", "Ke1-g1"),
        MOVES.replace("N", "♘\ufe0e "),
        MOVES.replace(" e5", " 1… e5").replace(" Nc6", " 2. ... Nc6"),
        MOVES.replace("e5", "e5,").replace("Nc6", "Nc6,"),
        MOVES.replace("e4", "E4"),
        with_letters("K D T L S").replace("Sf3", "Nf3"),
        MOVES.replace("Nf3", "N f3").replace("Bb5", "B b5"),
        MOVES.replace(" e5 ", "{a}e5(1...c5)").replace(" Nc6", "$1Nc6").replace(" a6", "!a6"),
        f"{MOVES}\n--------\n====",
        MOVES.replace(" 2.", "2."),
        "1. e2-e4 e7-e5 2. Ng1-f3 Nb8-c6 3. Bf1-b5 a7-a6 4. Bb5xc6 d7xc6 5. 0-0 Qd8-d6 6. Rf1-e1 Ke8-d8",
        "1. e2 – e4 e7 – e5 2. Sg1–f3 Sb8–c6 3. Lf1–b5 a7–a6 4. Lb5:c6 d7:c6 5. 0–0 Dd8–d6 6. Tf1–e1 Ke8–d8",
        "e2e4 e7e5 g1f3 b8c6 f1b5 a7a6 b5c6 d7c6 e1g1 d8d6 f1e1 e8d8",
        "1. Pe4 Pe5 2. Nf3 Nc6 3. Bb5 Pa6 4. Bxc6 Pdxc6 5. O-O Qd6 6. Re1 Kd8",
        f"```pgn\n{MOVES} *\n```",
        f"% made by a program\n{MOVES} *",
    ],
)
def test_ways_to_type_moves(text):
    assert main_lines(clean(text)) == [OPENING]


@pytest.mark.parametrize(
    "move", ["b8=Q+", "b8Q", "b8(Q)", "b8/Q", "b8=D", "b8=♕", "b7b8q", "b7-b8Ф+", "b8Q†"]
)
def test_promotion(move):
    assert main_lines(clean(f"{PROMOTION}1. {move} *")) == ["b8=Q+"]


@pytest.mark.parametrize("move", ["exd6 e.p.", "exd6ep", "ed6", "exd6 e. p.", "e5xd6e.p."])
def test_en_passant(move):
    assert main_lines(clean(f"1. e4 a6 2. e5 d5 3. {move} h6")) == ["e4 a6 e5 d5 exd6 h6"]


@pytest.mark.parametrize("move", ["--", "––", "Z0"])
def test_null_moves(move):
    assert main_lines(clean(f"1. e4 {move} 2. d4")) == ["e4 -- d4"]


def test_french_king_in_an_ending_without_rooks():
    assert main_lines(clean(f"{PROMOTION}1. Ra2 Rh7")) == ["Ka2 Kh7"]


def test_later_moves_tell_a_lower_case_bishop_from_a_pawn():
    start = "1. e4 d5 2. b3 d4 3. nf3 c5 4. a3 c4 5. bxc4 a6"
    assert main_lines(clean(f"{start} 6. b4"))[0].endswith("Bxc4 a6 b4")
    assert main_lines(clean(f"{start} 6. c5"))[0].endswith("bxc4 a6 c5")
    assert "could be bxc4 or Bxc4" in str(read_pgn(start).problems[0])


@pytest.mark.parametrize(
    ("encoding", "name"),
    [
        *[(encoding, "Ján Ö. 王") for encoding in ("utf-8", "utf-16", "utf-16-le", "utf-16-be", "utf-32")],
        *[("cp1252", name) for name in ("Hübner", "O’Kelly", "Šulskis", "Pääkkönen", "Bjørn", "DiMaría")],
        ("cp1251", "Ботвинник"),
        ("cp1250", "Wałęsa"),
    ],
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_encodings_and_line_ends(encoding, name, line_end):
    reading = clean(GAME.replace("Ann", name).replace("\n", line_end).encode(encoding))
    assert (reading.games[0].headers["White"], main_lines(reading)) == (name, [OPENING])


def test_a_file_joined_from_different_encodings_keeps_all_its_games():
    game = GAME.replace("Ann", "René")
    reading = read_pgn(game.encode() + game.encode("cp1252") + game.encode("utf-8-sig") + b"\x1a")
    assert main_lines(reading) == [OPENING] * 3


@pytest.mark.parametrize(
    "text",
    [
        GAME.replace(' "', " “").replace('"]', "”]").replace("1-0", "1–0"),
        GAME.replace('"', "'"),
        GAME.replace('"', ""),
        GAME.replace("[", "  [ ").replace("]", " ] "),
        GAME.replace("White", "white").replace("Result", "RESULT"),
        GAME.replace("\n", " "),
        GAME.replace("\n", "\n\n"),
        GAME.replace("\n", "<br />"),
        GAME.replace('"', "&quot;"),
        GAME.replace("1-0", "1:0"),
        GAME.replace("]\n[", "] ; a note\n["),
        "".join(f"> {line}\n" for line in GAME.splitlines()),
        f"[pgn]{GAME}[/pgn]",
    ],
)
def test_ways_to_save_tags(text):
    assert list(map(write_pgn, clean(text).games)) == [write_pgn(clean(GAME).games[0])]


@pytest.mark.parametrize(
    ("written", "value"),
    [(r'"a \"b\" \\"', 'a "b" \\'), ('"The "Immortal" game"', 'The "Immortal" game'), ('"a [b]"', "a [b]")],
)
def test_tag_values(written, value):
    assert clean(f'[Event {written}] [Site "x"] 1. e4').games[0].headers["Event"] == value


@pytest.mark.parametrize("result", ["1/2-1/2", "½-½", "½–½", "1/2", "0.5-0.5", "1/2 - 1/2", "½:½"])
def test_draws(result):
    assert clean(f"1. e4 e5 {result}").games[0].headers["Result"] == "1/2-1/2"


@pytest.mark.parametrize(
    "text",
    [
        "1. e4 e5 1-0 1. d4 d5 0-1",
        "1. e4 e5\n1. d4 d5",
        "e4 e5 *\nd4 d5 *",
        '1. e4 e5\n[Event "B"]\n1. d4 d5',
        "1. e4 (\n1. c4 1-0) e5 {1-0\n1. e4}\n\n1. d4 d5",
        '1. e4 e5 {as in\n[Event "X"]\n} *\n1. d4 d5',
    ],
)
def test_where_one_game_ends(text):
    assert main_lines(clean(text)) == ["e4 e5", "d4 d5"]


@pytest.mark.parametrize(
    "text",
    [
        f"Hi! I won 1-0 (with 1. e4 e5); see below :{{\n\n{GAME}\nWas Bb5 good?\n-- \nAnn",
        f"1. Round one\n{GAME}",
        f"1. e4 was my choice.\n{GAME}",
        GAME.replace("[White", "board two\n[White"),
        f"Here is my game: {MOVES} 1-0 What do you think?",
        f"e4 is what I play.\n{MOVES}\nLater I saw that d4 was better.",
        MOVES.replace("3. Bb5", "Here Bc4 is usual. 3. Bb5"),
        MOVES.replace("Nf3", "Nf3 good move"),
    ],
)
def test_text_around_a_game_is_skipped_and_reported(text):
    reading = read_pgn(text)
    assert main_lines(reading) == [OPENING]
    assert reading.problems
    assert all("skipped" in str(problem) for problem in reading.problems)


def test_annotations_are_kept():
    text = "{Start} 1. e4!? ± {a {b} c} {[%clk 0:03:\n00][%cal Ge2e4]}"
    text += " ({Or} 1. d4 \\$1 (1. c4) d5+-) e5 ; end\n*"
    game = clean(text).games[0]
    e4, d4, c4 = game.variations
    assert (game.comments, e4.nags, e4.comments[0], e4.clock()) == (["Start"], {5, 16}, "a {b} c", 180)
    assert [arrow.pgn() for arrow in e4.arrows()] == ["Ge2e4"]
    assert (d4.starting_comments, d4.nags, d4.next().nags, c4.san()) == (["Or"], {1}, {18}, "c4")
    assert e4.next().comments == ["end"]


@pytest.mark.parametrize(
    ("text", "kept", "message"),
    [
        (
            GAME.replace("Bb5", "Bb6"),
            ["e4 e5 Nf3 Nc6"],
            "Game 1 (Ann – Bo), line 6, move 3. Bb6: it is illegal",
        ),
        ("1. e4 e5 2. Re2", ["e4 e5"], "no white rook can go to e2"),
        ("1. e4 e5 2. Nc4", ["e4 e5"], "no white knight can go to c4"),
        ("1. e4 e5 2. Bg1-f3", ["e4 e5"], "White has no bishop on g1"),
        ("1. e4 e5 2. Nf3 Nc6 3. Zb5", ["e4 e5 Nf3 Nc6"], "Z is no piece in English"),
        ("1. e4 e5 2. Nf9 d5", ["e4 e5"], "2. Nf9: it is not a move"),
        ("1. e4 e5 2. N@f3 d5", ["e4 e5"], "2. N@f3: it is not a move"),
        ("1. Nf3 a6 2. d4 a5 3. Nd2", ["Nf3 a6 d4 a5"], "could be Nbd2 or Nfd2"),
        ("1. e4 d5 2. Bb5 a6", ["e4 d5 Bb5+"], "Black's king would be in check"),
        ("1. e4 e5 2. O-O", ["e4 e5"], "cannot castle kingside"),
        ("1. f3 e5 2. g4 Qh4 3. a3", ["f3 e5 g4 Qh4#"], "already ended in checkmate"),
        (f"{PROMOTION}1. b8", [""], "whether the pawn becomes"),
        ("1. e4 e5 2. Se2", ["e4 e5 Ne2"], "read as German, but could be Czech"),
        ("1. e4 N c6 2. d4", ["e4 c6 d4"], "could mean Nc6"),
        ("1. e4 e5 3. Nf3", ["e4 e5 Nf3"], "numbered 3"),
        ("23. Nf3 Nf6", [], "no FEN tag"),
        ("1. e4 e5 1-0 2. Nf3", ["e4 e5"], "no FEN tag"),
        ("1. e4 e5; 2. Nf3 Nc6", ["e4 e5"], "a semicolon starts a comment"),
        ("1. e4 {oops e5 2. Nf3 {fine} Nc6", ["e4 Nc6"], "lacks its closing brace"),
        ("1. e4 (1. d4 *", ["e4"], "lacks its closing “)”"),
        ("1. e4 $999 e5", ["e4 e5"], "$999 is no annotation"),
        ('[Result "1-0"] 1. e4 0-1', ["e4"], "the Result tag says 1-0"),
        ("1. f3 e5 2. g4 Qh4 1-0", ["f3 e5 g4 Qh4#"], "the last position makes it 0-1"),
        ('[Event "A"]\n[Site]\n1. e4', ["e4"], "“[Site]” was skipped"),
        ('[Event "A"]\n[White "A"]\n[White "B"]\n1. e4', ["e4"], "given twice"),
        ('[Variant "Three-check"] 1. e4', [], "the variant “Three-check” is not supported"),
        ('[FEN "8/8/8/8/8/8/8/K7 w - - 0 1"] 1. Ka2', [], "Black has no king"),
        ("Meet me at gate b4 at 1 pm", [], "No game was found"),
        ("https://example.org/game/1", [], "web address"),
        (" \n", [], "empty"),
        (gzip.compress(GAME.encode(), mtime=0)[:-9], [], "cut short"),
        (bytes(range(256)), [], "not a text file"),
    ],
)
def test_a_problem_names_its_cause_and_the_rest_is_kept(text, kept, message):
    reading = read_pgn(text)
    assert main_lines(reading) == kept
    assert len(reading.problems) == 1
    assert message in str(reading.problems[0])


def test_a_bare_fen_is_a_game_from_that_position():
    fen = "7k/1P6/8/8/8/8/8/K7 w - - 0 1"
    assert [game.board().fen() for game in clean(f"{fen}\nFEN: {fen}\n").games] == [fen, fen]
    assert main_lines(clean(f"{fen}\n1. b8=N")) == ["b8=N"]


def test_doubtful_castling_rights_are_settled_by_the_moves():
    tag = '[FEN "4k3/8/8/8/8/8/8/5K1R w K - 0 1"]'
    assert not clean(f"{tag} 1. Rh2").games[0].board().chess960
    assert clean(f"{tag} 1. O-O").games[0].end().board().king(chess.WHITE) == chess.G1


@pytest.mark.parametrize(
    ("depth", "variations", "problems"), [(100, 101, 0), (101, 101, 1), (20_000, 101, 1)]
)
def test_nesting_limit(depth, variations, problems):
    reading = read_pgn("1. e4 " + "(1. d4 " * depth + ")" * depth + " e5")
    assert main_lines(reading) == ["e4 e5"]
    assert len(reading.games[0].variations) == variations
    assert ["100 deep" in str(problem) for problem in reading.problems] == [True] * problems


def test_size_limits():
    assert "50 MB" in str(read_pgn(bytes(MAX_BYTES + 1)).problems[0])
    reading = read_pgn(f"1. e4 {{{'a' * 2_000_000}}} *\n{GAME}")
    assert main_lines(reading) == [OPENING]
    assert "2,000,000 characters" in str(reading.problems[0])


def test_the_index_gives_tags_places_and_progress_without_reading_moves():
    first, second = index_pgn(GAME.replace("Bb5", "Bb6") + GAME.strip())
    assert isinstance(first, Entry)
    assert (first.tags["White"], first.line, second.number, second.line) == ("Ann", 1, 2, 7)
    assert 0.4 < first.progress < 0.6 < second.progress == 1


@pytest.mark.parametrize(
    ("encoding", "white", "black"),
    [
        ("shift_jis", "羽生善治", "小島慎也"),
        ("shift_jis", "カールセン", "Bo"),
        ("gbk", "丁立人", "侯逸凡"),
        ("big5", "王皓", "謝軍"),
        ("euc_kr", "김인규", "이준혁"),
        ("koi8_r", "Ботвинник", "Таль"),
        ("mac_roman", "Hübner", "Bo"),
        ("cp850", "Hübner", "Bo"),
    ],
)
def test_an_encoding_is_named_and_another_can_be_chosen(encoding, white, black):
    data = GAME.replace("Bo", black).replace("Ann", white).encode(encoding)
    reading = clean(data)
    assert main_lines(reading) == [OPENING] and "not Unicode, so it was read as" in reading.notes[0]
    assert next(index_pgn(data, encoding)).tags["White"] == white


def test_a_plausible_guess_at_the_encoding_is_noted_once():
    text = GAME.replace("Ann", "Ботвинник") * 2
    (note,) = clean(text.encode("cp1251")).notes
    assert "Windows-1251" in note
    assert clean(text.encode()).notes == clean(text.encode("utf-16")).notes == []


@pytest.mark.parametrize("sans", ["e4 e5 Nf3 Nc6 Bc4 Bc5", "e4 e5 Nf3 Nc6 Bc4 Bc5 0-0"])
def test_the_result_of_a_double_forfeit_is_not_played_as_castling(sans):
    reading = read_pgn(f'[Result "0-0"]\n\n1. {sans} 0-0\n')
    assert reading.games[0].end().ply() == len(sans.split())
    assert ["forfeited" in str(problem) for problem in reading.problems] == [True]


@pytest.mark.parametrize(("fields", "plies"), [("", 2), (" w", 2), (" w - - 0 1", 0)])
def test_a_fen_that_says_nothing_of_castling_allows_it(fields, plies):
    (game,) = read_pgn(f'[FEN "r3k3/8/8/8/8/8/8/4K2R{fields}"]\n\n1. O-O O-O-O *').games
    assert game.end().ply() == plies
