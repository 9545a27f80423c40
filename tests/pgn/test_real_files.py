"""Files as sites and programs write them."""

import bz2
import gzip
import io
import lzma
import zipfile

import chess
import pytest
from chess.engine import Cp

from app.game.result import Reason
from app.game.tree import MoveTree, comment_text
from app.pgn import index_pgn, parse_link, read_fen, read_pgn, write_pgn
from app.pgn.convert import from_pgn
from tests.pgn.compressed import zstd

GAME = '[White "Ann"]\n[Black "Bob"]\n[Result "1-0"]\n\n1. e4 e5 2. Nf3 Nc6 1-0\n\n'
LICHESS = '[Site "https://lichess.org/aaaaaaaa"]'


def tree_of(text):
    reading = read_pgn(text)
    assert not reading.problems
    return reading.games[0]


def zipped(**files):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name.replace("_", "."), data)
    return buffer.getvalue()


def in_parallel_frames(data):
    """As pzstd, which Lichess uses: each frame follows a skippable one that gives its size."""
    frames = map(zstd.compress, (data[:50], data[50:]))
    return b"".join(b"P*M\x18\4\0\0\0" + len(frame).to_bytes(4, "little") + frame for frame in frames)


PACKERS = [gzip.compress, bz2.compress, lzma.compress, in_parallel_frames, lambda data: zipped(a_PGN=data)]


@pytest.mark.parametrize("pack", PACKERS)
def test_a_compressed_file_is_read_within_the_limit_of_what_it_unpacks_to(pack, monkeypatch):
    data = pack(GAME.encode() * 20)
    assert (len(read_pgn(data).games), read_pgn(data).problems) == (20, [])
    assert "damaged" in str(read_pgn(data[:-12]).problems[0])
    monkeypatch.setattr("app.pgn.decoding.MAX_BYTES", 1000)
    assert "unpacks to more than the limit" in str(read_pgn(data).problems[0])


def test_of_an_archive_each_pgn_file_is_read_in_its_own_encoding():
    names = ["Ботвинник", "Hübner"]
    first, second = (GAME.replace("Ann", name) for name in names)
    reading = read_pgn(zipped(a_pgn=first.encode("cp1251"), notes_txt=b"Hello", b_pgn=second.encode()))
    assert ([game.headers["White"] for game in reading.games], reading.problems) == (names, [])
    assert "holds no .pgn file" in str(read_pgn(zipped(notes_txt=b"Hello")).problems[0])


@pytest.mark.parametrize(("encoding", "name"), [("shift_jis", "山田太郎"), ("cp1251", "Ботвинник")])
def test_an_encoding_is_found_far_into_a_file(encoding, name):
    *_, last = index_pgn((GAME * 4000 + GAME.replace("Ann", name)).encode(encoding))
    assert last.tags["White"] == name


@pytest.mark.parametrize("command", ["[%timestamp 18]", "[%c_effect c4;square;c4;type;GreatFind]"])
def test_other_programs_commands_are_kept_and_not_shown(command):
    tree = MoveTree(tree_of(f"1. e4 {{[%clk 0:09:59.9]{command}}} *"), [0])
    assert comment_text(tree.node.comments) == ""
    tree.set_comment("Mine")
    assert tree.comment == "Mine" and command in " ".join(write_pgn(tree.game).split())


@pytest.mark.parametrize(
    ("tags", "clocks", "spent"),
    [
        (f'{LICHESS} [TimeControl "180+2"]', "0:01:30 0:03:00 0:01:29 0:03:01 0:01:28", [0, 0, 1, 1, 1]),
        (f'{LICHESS} [TimeControl "900+10"]', "0:15:00 0:15:00 0:15:08", [0, 0, 2]),
        ('[TimeControl "180+2"]', "0:03:01 0:02:58 0:03:00", [1, 4, 3]),
        (
            '[TimeControl "90 minutes for 40 moves"]',
            "1:30:50 1:30:40 1:25:20 1:21:10",
            [None, None, 330, 570],
        ),
        ('[TimeControl "300"]', "4:58 4:55 4:50", [2, 5, 8]),
    ],
)
def test_the_time_that_each_move_took(tags, clocks, spent):
    moves = zip(["e4", "e5", "Nf3", "Nc6", "Bb5"], clocks.split(), strict=False)
    tree = tree_of(f"{tags} 1. " + " ".join(f"{san} {{[%clk {clock}]}}" for san, clock in moves))
    assert [ply.spent for ply in from_pgn(tree, 0).plies] == spent


def test_what_other_programs_mean_by_their_tags_and_commands():
    variants = tree_of('[TimeControl "5+3"] [Site "www.chess.com/variants/game/1"] 1. e2e4 {[%eval 35,24]}')
    assert (str(from_pgn(variants, 0).time_control), variants.next().eval().white()) == ("5+3", Cp(35))
    drawn = tree_of('[Result "1/2-1/2"] 1. Nf3 Nf6 2. Ng1 Ng8 3. Nf3 Nf6 4. Ng1 Ng8 1/2-1/2')
    assert from_pgn(drawn, 0).result.reason is Reason.REPETITION
    forfeit = read_pgn('[White "Ann"]\n[Result "0-0"]\n\n0-0\n')
    assert not forfeit.games[0].variations and ["forfeited" in each.cause for each in forfeit.problems] == [
        True
    ]


@pytest.mark.parametrize(
    ("text", "fen"),
    [
        ("8/8/4k3/8/8/3K4/5R2/8 b - - hmvc 96; fmvn 120;", "8/8/4k3/8/8/3K4/5R2/8 b - - 96 120"),
        ('6k1/5ppp/8/8/8/8/8/R5K1 w - - 3 9 bm Ra8#; id "x";', "6k1/5ppp/8/8/8/8/8/R5K1 w - - 3 9"),
        ("4k3/8/8/8/8/8/4R3/4K3", "4k3/8/8/8/8/8/4R3/4K3 b - - 0 1"),
    ],
)
def test_positions_as_programs_give_them(text, fen):
    assert read_fen(text).fen() == fen


def test_a_sites_address_that_holds_a_position_or_moves_needs_no_network():
    fen = "6k1/5ppp/8/8/8/8/8/R5K1 w - - 0 1"
    for link in (
        f"https://lichess.org/analysis/{fen.replace(' ', '_')}",
        f"lichess.org/editor/{fen.replace(' ', '_')}?color=white",
        f"https://www.chess.com/analysis?fen={fen.replace(' ', '+')}&flip=false",
    ):
        assert parse_link(link).games[0].board() == chess.Board(fen)
    assert parse_link("https://lichess.org/analysis/pgn/e4_e5_Nf3_Nc6#3").games[0].end().ply() == 4
    assert parse_link("https://lichess.org/analysis/standard") is None
    assert "web address" in str(read_pgn("www.chess.com/game/live/123456789").problems[0])


def test_a_long_comment_is_wrapped_and_reads_back_the_same():
    for shift in range(30):
        game = tree_of("1. e4 e5 *")
        comment = "A title\n\n" + ("so " * shift + "100 % true.  Yes\nindeed ") * 9 + "[%clk 0:01:00]"
        game.next().comments = [comment]
        text = write_pgn(game)
        assert all(len(line) < 80 and not line.startswith("%") for line in text.splitlines())
        assert tree_of(text).next().comments == [comment]
