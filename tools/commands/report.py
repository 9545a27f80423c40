"""`run.py report FILE --player NAME`: where a player's points go, as Progress tells it."""

import argparse
import json
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

import chess

from app.game.game import Game
from app.habits.diagnosis import LEAST_GAMES, Comparison, Diagnosis, Leak, Played
from app.pgn import Entry, index_pgn, read_entry
from app.pgn.convert import from_pgn
from app.uci.interface import EngineError
from app.wording import habits as words
from tools.examining import examine_all

_GAMES_A_LINE = 10


def main(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(prog="run.py report", description=__doc__)
    parser.add_argument("file", help="a PGN file, or - for standard input")
    parser.add_argument("--player", required=True, help="the name in the White and Black tags")
    parser.add_argument("--json", action="store_true", help="write JSON in place of sentences")
    options = parser.parse_args(arguments)
    try:
        data = sys.stdin.buffer.read() if options.file == "-" else Path(options.file).read_bytes()
    except OSError as error:
        print(f"Could not read {options.file}: {error.strerror}.", file=sys.stderr)
        return 1
    games, name = list(_games(data)), options.player.strip().casefold()
    sides = [
        {game.player(color).name.casefold(): color for color in chess.COLORS}.get(name) for game in games
    ]
    try:
        played = list(
            _skim([(game, side) for game, side in zip(games, sides, strict=True) if side is not None])
        )
    except EngineError as error:
        print(error, file=sys.stderr)
        return 1
    if not played:
        players = Counter(each.name for game in games for each in (game.white, game.black))
        commonest = ", ".join(name for name, _ in players.most_common(3)) or "none"
        print(
            f"{options.file} holds no finished game of {options.player}. Its commonest players: {commonest}.",
            file=sys.stderr,
        )
        return 1
    diagnosis = Diagnosis(sorted(played, key=lambda game: -game.started))
    text = _as_json(diagnosis) if options.json else "\n\n".join(_paragraphs(diagnosis))
    sys.stdout.buffer.write(text.encode() + b"\n")
    return 0


def _games(data: bytes) -> Iterator[Game]:
    for item in index_pgn(data):
        if not isinstance(item, Entry):
            print(item, file=sys.stderr)
            continue
        reading = read_entry(item)
        for problem in reading.problems:
            print(problem, file=sys.stderr)
        yield from (from_pgn(tree, 0) for tree in reading.games)


def _skim(seats: Sequence[tuple[Game, chess.Color]]) -> Iterator[Played]:
    found = examine_all([game for game, _ in seats])
    for done, ((game, color), sides) in enumerate(zip(seats, found, strict=True), 1):
        if done % _GAMES_A_LINE == 0 or done == len(seats):
            print(f"Read {done:,} of {len(seats):,} games", file=sys.stderr)
        if sides:
            yield Played.of(game, color, sides)


def _as_json(diagnosis: Diagnosis) -> str:
    def entry(each: Leak | Comparison) -> dict[str, object]:
        return {"id": each.habit, "text": each.sentence, "cost": round(each.cost, 2)}

    leaks, habits = list(map(entry, diagnosis.leaks)), list(map(entry, diagnosis.habits))
    return json.dumps({"games": len(diagnosis.games), "leaks": leaks, "habits": habits}, indent=2)


def _paragraphs(diagnosis: Diagnosis) -> Iterator[str]:
    if not diagnosis.has_enough_games:
        yield words.too_few_sentence(len(diagnosis.games), LEAST_GAMES)
        return
    yield f"Where your points go, from {len(diagnosis.games):,} games" if diagnosis.leaks else words.NO_ERRORS
    for rank, leak in enumerate(diagnosis.leaks, 1):
        lines = words.habit_title(leak.habit), leak.sentence, words.cost_sentence(leak.cost)
        yield f"{rank}. " + "\n   ".join([*lines, *[words.habit_advice(leak.habit)] * (rank == 1)])
    yield "Against your opponents"
    yield from [each.sentence for each in diagnosis.habits] or [words.NOTHING_UNUSUAL]
    if diagnosis.strength:
        yield diagnosis.strength.sentence
