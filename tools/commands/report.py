"""`run.py report FILE --player NAME`: a player's habits, as the Progress page tells them."""

import argparse
import json
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import chess

from app.coach.diagnosis import LEAST_GAMES, Diagnosis, Played
from app.coach.examination import examine
from app.game.game import Game
from app.openings.names import OpeningNames
from app.pgn import Entry, index_pgn, read_entry
from app.pgn.convert import from_pgn
from app.wording import habits as words
from tools.openings.names import names_file

_RATING_IF_UNSTATED = 1500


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
    names, played = OpeningNames(names_file()), list[Played]()
    players: Counter[str] = Counter()
    for number, game in enumerate(_games(data)):
        players.update((game.white.name, game.black.name))
        for color in chess.COLORS:
            is_own = game.player(color).name.casefold() == options.player.strip().casefold()
            if is_own and (findings := examine(game, color, names)):
                played.append(Played(str(number), game.started, findings))
                break
    if not played:
        commonest = ", ".join(name for name, _ in players.most_common(3)) or "none"
        print(
            f"{options.file} holds no finished game of {options.player}. Its commonest players: {commonest}.",
            file=sys.stderr,
        )
        return 1
    diagnosis = Diagnosis(sorted(played, key=lambda game: -game.started), _RATING_IF_UNSTATED)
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


def _as_json(diagnosis: Diagnosis) -> str:
    habits = [
        {"id": each.habit, "text": each.sentence, "cost": round(each.cost, 2)} for each in diagnosis.habits
    ]
    return json.dumps({"games": len(diagnosis.games), "habits": habits}, indent=2)


def _paragraphs(diagnosis: Diagnosis) -> Iterator[str]:
    games = diagnosis.games
    yield f"Games: {len(games):,}. With evaluations: {sum(game.findings.is_evaluated for game in games):,}."
    if not diagnosis.has_enough_games:
        yield words.too_few_sentence(len(games), LEAST_GAMES)
    elif not diagnosis.habits:
        yield words.NO_HABIT
    for rank, measure in enumerate(diagnosis.habits, 1):
        lines = measure.sentence, words.cost_sentence(measure.cost), words.habit_advice(measure.habit)
        yield f"{rank}. " + "\n   ".join(lines)
    if strength := diagnosis.strength:
        yield words.strength_sentence(strength.figures)
