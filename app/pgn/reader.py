"""The strict reader: every token of a file is either understood or reported."""

import re
from collections.abc import Callable, Generator, Iterator
from dataclasses import dataclass, field, replace
from itertools import islice

import chess
import chess.pgn

# python-chess imports this on meeting a Variant tag, which is too late for the browser's start-up snapshot.
import chess.variant

from app.core.slices import in_slices
from app.pgn.fen import FenError, read_fen
from app.pgn.index import Entry, index_pgn
from app.pgn.movetext import TOKENS_A_STEP, MovetextReader
from app.pgn.notation import likely_notations
from app.pgn.problems import Problem, quoted
from app.pgn.syntax import DASH
from app.pgn.tokens import result_of, tokenize

MAX_GAME_LENGTH = 2_000_000
_MAX_FAULTS = 20
_CASTLING = re.compile(rf"[Oo0]{DASH}[Oo0]|OO")
_DOUBLE_FORFEIT = re.compile(r"(?<!\S)0-0\Z")  # the result, which looks like castling
_STANDARD_NAME = re.compile(r"(standard|classical|normal|regular|orthodox|fromposition|odds)?(chess)?")
_CHESS960_NAME = re.compile(r"(chess)?960|fischerr?andom(chess)?|frc|freestyle(chess)?|wildfr")


@dataclass(frozen=True)
class Reading:
    games: list[chess.pgn.Game]
    problems: list[Problem]
    notes: list[str] = field(default_factory=list)
    """Worth telling, though nothing seems wrong. See `Entry.note`."""


def read_pgn(data: bytes | str) -> Reading:
    """Every game in `data` that can be read, as far as it can, and what could not. Never raises."""
    whole = Reading([], [])
    for item in index_pgn(data):
        part = read_entry(item) if isinstance(item, Entry) else Reading([], [item])
        whole.games.extend(part.games)
        whole.problems.extend(part.problems)
        if isinstance(item, Entry) and item.note:
            whole.notes.append(item.note)
    return whole


def read_entry(entry: Entry) -> Reading:
    """One game of an index. `games` is empty if it had to be refused."""
    return next(step for step in _steps(entry) if isinstance(step, Reading))


async def read_entry_in_slices(
    entry: Entry, on_progress: Callable[[float], object] = lambda share: None
) -> Reading:
    """`read_entry` that leaves the page responsive, however many variations there are."""
    async for step, is_time_to_draw in in_slices(_steps(entry)):
        if isinstance(step, Reading):
            reading = step
        elif is_time_to_draw:
            on_progress(step)
    return reading


def _steps(entry: Entry) -> Iterator[float | Reading]:
    """The share done, now and then, and in the end the reading."""
    yield (yield from _reading(entry))


def _reading(entry: Entry) -> Generator[float, None, Reading]:
    problems = [entry.problem(fault) for fault in entry.tag_faults[:_MAX_FAULTS]]
    if entry.tags.get("Result") == "0-0":
        movetext = _DOUBLE_FORFEIT.sub("", entry.movetext.rstrip())
        lacks = "no result" if movetext.strip() else "no moves and no result"
        problems.append(entry.problem(f"both sides forfeited, so it has {lacks}."))
        entry = replace(entry, tags={**entry.tags, "Result": "*"}, movetext=movetext)
    try:
        starts = _starts(entry)
    except _RefusalError as refusal:
        return Reading([], [*problems, entry.problem(str(refusal))])
    unread, tokens = tokenize(entry.movetext), []
    while more := list(islice(unread, TOKENS_A_STEP)):
        tokens += more
        yield 0
    notations = likely_notations((token.text for token in tokens if token.kind == "move"), starts[0])
    readers = [MovetextReader(tokens, start, notation) for start in starts for notation in notations]
    for each in readers:
        yield from each.steps()
    reader, doubt = _best_reading(readers)
    for fault in reader.faults[:_MAX_FAULTS]:
        line = entry.movetext_line + entry.movetext.count("\n", 0, fault.offset)
        problems.append(entry.problem(fault.cause, line=line, move=fault.move))
    if len(reader.faults) > _MAX_FAULTS:
        problems.append(entry.problem(f"{len(reader.faults) - _MAX_FAULTS} more problems are not listed."))
    if not entry.tags and not reader.moves:
        return Reading([], problems or [entry.problem("there are no moves to read.")])
    result, dispute = _result(entry.tags.get("Result", "*"), reader)
    problems.extend(entry.problem(cause) for cause in (doubt, dispute) if cause)
    reader.game.headers.update(entry.tags, Result=result)
    _record_start(reader.game.headers, reader.board.root())
    return Reading([reader.game], problems)


class _RefusalError(ValueError):
    """The game cannot be read at all."""


def _starts(entry: Entry) -> list[chess.Board]:
    """The first position. Castling rights that are either stale or of Chess960 give two to try."""
    if len(entry.movetext) > MAX_GAME_LENGTH:
        raise _RefusalError(f"it was skipped, being longer than the limit of {MAX_GAME_LENGTH:,} characters.")
    variant = re.sub(r"[\W_]", "", entry.tags.get("Variant", "")).lower()
    is_chess960 = bool(_CHESS960_NAME.fullmatch(variant))
    if not is_chess960 and not _STANDARD_NAME.fullmatch(variant):
        name = quoted(entry.tags["Variant"])
        raise _RefusalError(f"the variant {name} is not supported. Kibitz reads standard chess and Chess960.")
    fen = entry.tags.get("FEN")
    if not fen:
        return [chess.Board(chess960=is_chess960)]
    try:
        start, other = read_fen(fen, chess960=is_chess960), read_fen(fen, chess960=True)
    except FenError as error:
        raise _RefusalError(f"it was skipped because of its FEN. {error}") from error
    if len(fen.split()) <= 2 and _CASTLING.search(entry.movetext):  # the tag says nothing of castling
        start.set_castling_fen("KQkq")
        start.castling_rights = start.clean_castling_rights()
        return [start]
    return [start] if start.castling_rights == other.castling_rights else [start, other]


def _best_reading(readers: list[MovetextReader]) -> tuple[MovetextReader, str | None]:
    """The reading that gets furthest, and a warning if another language gets as far with other moves."""
    best = max(readers, key=lambda reader: len(reader.moves))
    for rival in readers:
        is_as_good = len(rival.moves) == len(best.moves) and rival.board.chess960 == best.board.chess960
        if is_as_good and rival.moves != best.moves:
            chosen, other = best.notation.language, rival.notation.language
            return best, f"the piece letters are ambiguous. They were read as {chosen}, but could be {other}."
    return best, None


def _result(tag: str, reader: MovetextReader) -> tuple[str, str | None]:
    """The result by the board, else by the tag, else by the end of the moves; and any disagreement."""
    tagged = result_of(tag)
    claims = [claim for claim in (tagged, reader.result) if claim not in (None, "*")]
    result = next(filter(None, claims), "*")
    if claims and not any(reader.board.legal_moves) and result != (actual := reader.board.result()):
        return actual, f"the result is given as {result}, but the last position makes it {actual}."
    if len(set(claims)) > 1:
        return (
            result,
            f"the Result tag says {tagged}, but the moves end with {reader.result}. The tag was kept.",
        )
    if tagged is None and tag.strip("?"):
        return result, f"the Result tag {quoted(tag)} is none of 1-0, 0-1, 1/2-1/2 and *."
    return result, None


def _record_start(headers: chess.pgn.Headers, start: chess.Board) -> None:
    """Spell the tags so that `game.board()` is the position from which the moves were read."""
    if start.chess960:
        headers["Variant"] = "Chess960"
    elif headers.get("Variant") not in chess.Board.aliases:
        headers.pop("Variant", None)
    if headers.get("FEN") or start.chess960:
        headers["FEN"] = start.fen()
    else:
        headers.pop("FEN", None)
