"""Short games with one fault each, as a site would export them."""

from datetime import UTC, datetime

from app.library.importing import Importer
from app.pgn import read_pgn
from app.pgn.convert import from_pgn
from tests.games import NOW

NAME = "Knightly"
# White's fault in each. A number after a move is its evaluation, which holds until the next number.
HANGS_BISHOP = "e4 e5 Ba6 -4 Nxa6 Nf3 d6 O-O Nf6"
IGNORES_ATTACK = "e4 e5 Nf3 Nc6 Bb5 a6 d3 -4 axb5 O-O d6"
MISSES_PIECE = "e4 e5 Nf3 Bc5 d4 Qh4 8 a3 0 Qe7 h3 h6"
ALLOWS_MATE = "f3 e5 g4 #-1 Qh4#"
IGNORES_MATE = "a3 e5 a4 Bc5 a5 Qh4 Nc3 #-1 Qxf2#"
LETS_WIN_SLIP = "e4 e5 Nf3 Qh4 8 Nxh4 d6 Nf3 Nf6 d3 Be7 Be2 O-O Nd4 3 exd4 Bh6 0 gxh6"
QUIET = "e4 e5 Nf3 Nc6 Bc4 Bc5 d3 d6 Nc3 Nf6 O-O O-O a3 a6 h3 h6 Re1 Re8 Kh1 Kh8 Kg1 Kg8 Rb1 Rb8 Ra1 Ra8"
HANGS_LATE = f"{QUIET} Qd2 Qe7 Qg5 -8 hxg5 Kh1 Be6"
SOUND = "d4 d5 c4 e6 Nc3 Nf6 Nf3 Be7"


def pgn_of(moves, result="0-1", *, number=0, evaluated=True, seconds=None, **tags):
    """`seconds` gives what White spends on a move, by its number; it is 10 where it gives nothing."""
    words, plies = moves.split(), []
    for word in words:
        if word[0].isalpha():
            plies.append([word, plies[-1][1] if plies else "0"])
        else:
            plies[-1][1] = word
    clocks, text = {True: 300, False: 300}, []
    for index, (san, score) in enumerate(plies):
        is_white = index % 2 == 0
        clocks[is_white] -= (seconds or {}).get(index // 2 + 1, 10) if is_white else 10
        notes = [f"[%eval {score}]"] if evaluated and not san.endswith("#") else []
        if seconds is not None:
            notes.append(f"[%clk 0:{clocks[is_white] // 60:02}:{clocks[is_white] % 60:02}]")
        text.append(f"{index // 2 + 1}. " * is_white + san + (f" {{ {' '.join(notes)} }}" if notes else ""))
    began = datetime.fromtimestamp(time_of(number), UTC)
    tags = {
        "Site": f"https://lichess.org/game{number:04}",
        "White": NAME,
        "Black": f"Rival{number}",
        "Result": result,
        "UTCDate": f"{began:%Y.%m.%d}",
        "UTCTime": f"{began:%H:%M:%S}",
        "WhiteElo": 1500,
        "BlackElo": 1500,
        "TimeControl": "300+0",
        **tags,
    }
    return "".join(f'[{name} "{value}"]\n' for name, value in tags.items()) + f"\n{' '.join(text)} {result}\n"


def time_of(number):
    """A game every two days, the newest first."""
    return int(NOW) - 3600 - number * 2 * 86_400


def game_of(moves, result="0-1", **details):
    reading = read_pgn(pgn_of(moves, result, **details))
    assert not reading.problems
    return from_pgn(reading.games[0], NOW)


def career(fault=HANGS_LATE, count=24, **details):
    """Two games in three are lost to the fault, and the others are won."""
    return [
        pgn_of(*((fault, "0-1") if number % 3 < 2 else (QUIET, "1-0")), number=number, **details)
        for number in range(count)
    ]


async def bring(tab, pgns):
    for pgn in pgns:
        await Importer(tab.library).add_tree(read_pgn(pgn).games[0])
    tab.library.identity.answer_names({NAME: True})
