"""A game as a record, and back."""

from dataclasses import dataclass
from functools import lru_cache

import chess

from app.game.clock import TimeControl
from app.game.dates import Precision, played_at
from app.game.fingerprint import fingerprint_of, source_tags
from app.game.game import Game, Origin, Player
from app.game.result import WINNERS, Reason, Result
from app.store.envelope import DamagedRecordError, Json, Record, seal, unseal

PROBLEM = "problem"  # among the extras of a game that was stored unread: what is wrong with its moves


@dataclass(frozen=True)
class Summary:
    """What a list of games shows. `saved` is when the game last changed.

    `eco` and `opening` are those of its tags. `fingerprint` is empty in the first release's records.
    """

    id: str
    started: float
    saved: float
    white: Player
    black: Player
    title: str
    result: Result | None
    plies: int
    time_control: TimeControl
    origin: Origin
    is_reviewed: bool
    fingerprint: str = ""
    precision: Precision = Precision.DAY  # of `started`
    eco: str = ""
    opening: str = ""

    def player(self, color: chess.Color) -> Player:
        return self.white if color else self.black

    @property
    def is_named_by_title(self) -> bool:
        is_nameless = (self.white.name, self.black.name) == ("White", "Black")
        return self.origin is Origin.IMPORTED and bool(self.title) and is_nameless

    @property
    def is_chapter(self) -> bool:
        """Of a study, or an analysis: nobody played it, though its line may run to a mate."""
        if self.result is None:
            return self.origin is Origin.IMPORTED
        return self.is_named_by_title and self.result.reason in (Reason.CHECKMATE, Reason.STALEMATE)


def _filled(data: Json) -> Json:
    return {name: value for name, value in data.items() if value}


def _tenths(seconds: list[float | None]) -> list[int | None]:
    known = any(value is not None for value in seconds)
    return [None if value is None else round(value * 10) for value in seconds] if known else []


def _seconds(tenths: list[int | None] | None, count: int) -> list[float | None]:
    return [None if value is None else value / 10 for value in tenths] if tenths else [None] * count


def _player(data: Json) -> Player:
    rating = data.get("rating")
    name, level, profile = (str(data.get(field, "")) for field in ("name", "level", "profile"))
    return Player(name, level, profile, bool(data.get("remote")), None if rating is None else int(rating))


def _is_reviewed(extras: Json, plies: int) -> bool:
    if "review" not in extras:
        return False
    from app.review.encoding import covers  # the review stays out of start-up

    return covers(extras["review"], plies)


def whole_head(record: Record) -> Json:
    """The first release wrote neither a game's origin nor whether it is reviewed into the head."""
    if "origin" in record.head:
        return record.head
    body = record.body()
    extras = body.get("extras", {})
    usual = Origin.IMPORTED if body.get("source") else Origin.HERE
    origin = next((origin for origin in (Origin.LIVE, Origin.LINK) if origin.value in extras), usual)
    if origin is Origin.HERE and any(record.head.get(side, {}).get("remote") for side in chess.COLOR_NAMES):
        origin = Origin.LIVE  # only the latest game of a match keeps its record
    return {**record.head, "origin": origin, "reviewed": _is_reviewed(extras, record.head.get("plies", 0))}


def with_extras(record: Record, extras: Json) -> Record:
    head = {
        **record.head,
        "extras": sorted(extras),
        "reviewed": _is_reviewed(extras, record.head.get("plies", 0)),
    }
    return unseal(seal(_filled(head), {**record.body(), "extras": extras}))


def _head(game: Game, plies: int, fingerprint: str, now: float) -> Json:
    tags = source_tags(game.source)
    head = {
        "started": round(game.started),
        "saved": round(now, 1),
        "white": _filled(vars(game.white)),
        "black": _filled(vars(game.black)),
        "title": game.title,
        "result": game.result and [game.result.score, game.result.reason],
        "plies": plies,
        "time": game.time_control and list(vars(game.time_control).values()),
        "extras": sorted(game.extras),
        "origin": game.origin,
        "reviewed": _is_reviewed(game.extras, plies),
        "print": fingerprint,
        "dated": game.origin is Origin.IMPORTED and _precision(game, tags),
        "eco": tags.get("ECO", "").strip("? ")[:3],
        "opening": tags.get("Opening", "").strip("? ")[:100],
    }
    return _filled(head)


def _precision(game: Game, tags: dict[str, str]) -> Precision:
    time, precision = played_at(tags)
    return precision if time in (None, game.started) else Precision.DAY


def encode_unread(game: Game, plies: int, fingerprint: str, now: float) -> str:
    """A game whose moves are still only in its source."""
    return seal(_head(game, plies, fingerprint, now), {"source": game.source, "unread": True})


def with_moves_read(record: Record) -> Record:
    if not record.body().get("unread"):
        return record
    return unseal(encode_game(decode_game("", record), record.head.get("saved", 0)))


def encode_game(game: Game, now: float) -> str:
    start = game.board.root()
    body = {
        "fen": "" if start.fen() == chess.STARTING_FEN else start.fen(shredder=start.chess960),
        "chess960": start.chess960,
        "moves": " ".join(ply.move.uci() for ply in game.plies),
        "spent": _tenths([ply.spent for ply in game.plies]),
        "clocks": _tenths([ply.clock for ply in game.plies]),
        "thinking": round(game.move_timer.read(now), 1),
        "running": bool(game.time_control) and game.move_timer.running_since is not None,
        "offer": game.draw_offer is not None and chess.COLOR_NAMES[game.draw_offer],
        "assisted": game.assisted,
        "rated": game.agreed_rated,
        "source": game.source,
        "extras": game.extras,
    }
    return seal(_head(game, len(game.plies), fingerprint_of(game), now), _filled(body))


def decode_summary(id: str, record: Record) -> Summary:
    return summary_of_head(id, whole_head(record))


@lru_cache
def _result(score: str, reason: str) -> Result:
    return Result(WINNERS[score], Reason(reason))


@lru_cache
def _time_control(*seconds: float) -> TimeControl:
    return TimeControl(*map(float, seconds))


def summary_of_head(id: str, head: Json) -> Summary:
    result = head.get("result")
    return Summary(
        id=id,
        started=float(head.get("started", 0)),
        saved=float(head.get("saved", 0)),
        white=_player(head.get("white", {})),
        black=_player(head.get("black", {})),
        title=str(head.get("title", "")),
        result=_result(*result) if result else None,
        plies=int(head.get("plies", 0)),
        time_control=_time_control(*head.get("time", ())),
        origin=Origin(head["origin"]),
        is_reviewed=bool(head.get("reviewed")),
        fingerprint=str(head.get("print", "")),
        precision=Precision(head["dated"]) if "dated" in head else Precision.DAY,
        eco=str(head.get("eco", "")),
        opening=str(head.get("opening", "")),
    )


def first_moves(record: Record, count: int) -> tuple[chess.Board, list[str]]:
    """The start, and the first moves in UCI or SAN, unchecked: much cheaper than the whole game."""
    body = record.body()
    if body.get("unread"):
        from app.pgn.plain import first_sans

        return chess.Board(), first_sans(body["source"], count)
    return _start(body), body.get("moves", "").split()[:count]


def _start(body: Json) -> chess.Board:
    return chess.Board(body.get("fen", chess.STARTING_FEN), chess960=bool(body.get("chess960")))


def _read_source(summary: Summary, source: str) -> Game:
    from app.pgn import read_pgn  # the PGN reader stays out of start-up
    from app.pgn.convert import from_pgn

    reading = read_pgn(source)
    game = from_pgn(reading.games[0], summary.started, source=source)
    if reading.problems:
        game.extras[PROBLEM] = f"{reading.problems[0].move}: {reading.problems[0].cause}"
    game.id, game.origin = summary.id, summary.origin
    return game


def decode_game(id: str, record: Record) -> Game:
    """The game, with its clock stopped. Every move is checked."""
    summary, body = decode_summary(id, record), record.body()
    if body.get("unread"):
        return _read_source(summary, body["source"])
    board = _start(body)
    game = Game(id, summary.started, summary.white, summary.black, board, summary.time_control, summary.title)
    moves = body.get("moves", "").split()
    if len(moves) != summary.plies:
        raise DamagedRecordError("it does not hold the moves that it says it holds")
    spent, clocks = (_seconds(body.get(name), len(moves)) for name in ("spent", "clocks"))
    for move, thought, clock in zip(moves, spent, clocks, strict=True):
        game.record(game.board.parse_uci(move), spent=thought, clock=clock)
    game.result = summary.result
    game.move_timer.banked = float(body.get("thinking", 0))
    game.move_timer.saved_running_at = summary.saved if body.get("running") else None
    game.draw_offer = body["offer"] == "white" if "offer" in body else None
    game.assisted = bool(body.get("assisted"))
    game.source = str(body.get("source", ""))
    game.extras = dict(body.get("extras", {}))
    game.origin = summary.origin
    game.agreed_rated = bool(game.extras.pop("rated", body.get("rated")))
    return game
