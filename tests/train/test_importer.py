import codecs
import dataclasses
import random

import pytest

from app.train.importer import FileError, PuzzleImport
from app.train.puzzle import read_puzzles, write_puzzles
from tests.pgn.compressed import zstd
from tests.train.examples import FORK, PIN, SKEWER

PUZZLES = [FORK, PIN, dataclasses.replace(SKEWER, rating=1940)]
HEADER = "PuzzleId,FEN,Moves,Rating,RatingDeviation,Popularity,NbPlays,Themes,GameUrl,OpeningTags\n"
ROWS = "".join(
    f"{p.id},{p.fen},{' '.join(p.moves)},{p.rating},75,90,100,{p.themes[0]},https://example.org/a#1,\n"
    for p in PUZZLES
)
FILE = HEADER + ROWS


def read(data, *, limit=100, known=(), is_part=False):
    job = PuzzleImport(limit, known)
    list(job.read(data.encode() if isinstance(data, str) else data, is_part=is_part))
    return job


def test_the_start_of_a_compressed_file_is_enough():
    frames = [zstd.compress(text.encode()) for text in (FILE, "x" * 500)]
    assert list(read(frames[0] + frames[1][:-4], is_part=True).puzzles.values()) == PUZZLES
    with pytest.raises(FileError, match="cut short"):
        read(frames[0] + frames[1][:-4])


@pytest.mark.parametrize(
    "data",
    [
        FILE,
        ROWS,
        FILE.rstrip("\n"),
        write_puzzles(PUZZLES),
        FILE.replace("\n", "\r\n"),
        FILE.replace("\n", "\r"),
        FILE.replace(",", ";"),
        FILE.replace(",", " , "),
        FILE.replace("1940", '"1,940"'),
        FILE.replace("1940", "1940.0"),
        FILE.replace("PuzzleId", "puzzle_id"),
        "sep=,\nMy puzzles\n\n" + FILE + ",,,,\n" + HEADER,
        codecs.BOM_UTF8 + FILE.encode(),
        FILE.replace(",", "\t").encode("utf-16"),
        FILE.encode("utf-16-be"),
        "".join(",".join(f'"{cell}"' for cell in line.split(",")[::-1]) + "\n" for line in FILE.splitlines()),
    ],
    ids=lambda data: "",
)
def test_every_way_of_saving_gives_the_same_puzzles(data):
    job = read(data)
    assert (list(job.puzzles.values()), job.bad_rows) == (PUZZLES, 0)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (PIN.fen, "8/8/8 w", "Line 3: puzzle pin. This is not a FEN: it needs 8 ranks"),
        ("4KB2", "5B2", "Line 3: puzzle pin. This position is illegal: White has no king."),
        ("f1b5", "f1b6", "Line 3: puzzle pin. Its move 2, “f1b6”, is not a legal move"),
        ("f1b5", "0000", "Line 3: puzzle pin. Its move 2, “0000”, is not a legal move"),
        (" a4b5", "", "Line 3: puzzle pin. Its moves must start with the opponent's"),
        ("1940", "hard", "Line 4: puzzle skewer. The rating “hard” is not"),
        ("1940", "", "Line 4: puzzle skewer. The row has no Rating."),
        ("\npin,", "\nfork,", "Line 3: puzzle fork. An earlier row has the same id."),
        ("\npin,", '\n"<b>,x",', "Line 3: puzzle <b>,x. An id is up to 40 letters and digits."),
    ],
)
def test_a_bad_row_is_counted_and_named_and_the_rest_are_kept(old, new, message):
    job = read(FILE.replace(old, new).replace("\n", "\r\n"))
    assert (len(job.puzzles), job.bad_rows) == (2, 1)
    assert str(job.problems[0]).startswith(message)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "empty"),
        ('[Event "?"]\n\n1. e4 e5 *\n', "not a Lichess puzzle file"),
        (FILE.replace("Moves", "Line"), "no column Moves"),
        (b"PK\x03\x04" + bytes(100), "not a text file"),
        (b"x" * 2_000_000, "not a Lichess puzzle file"),
    ],
    ids=lambda value: "",
)
def test_other_files_are_refused_with_the_cause(data, message):
    with pytest.raises(FileError, match=message):
        read(data)


def test_reading_stops_at_the_limit_and_known_puzzles_do_not_count():
    job = read(FILE + "junk\n", limit=1, known={"fork"})
    assert (list(job.puzzles), job.known_rows, job.bad_rows) == (["pin"], 1, 0)


def test_whatever_survives_damage_can_be_stored_and_played():
    rng = random.Random(0)
    for _ in range(300):
        data = bytearray(ROWS.encode())
        for _ in range(3):
            data[rng.randrange(len(data))] = rng.choice(b',"\n\0\x85\xff /1a')
        kept = list(read(HEADER.encode() + data).puzzles.values())
        assert read_puzzles(write_puzzles(kept)) == kept
        assert all(puzzle.line() for puzzle in kept)
