"""A game as a record, and back."""

import dataclasses
from dataclasses import dataclass

import chess

from app.game.clock import TimeControl
from app.game.game import Game, Origin, Player
from app.game.result import WINNERS, Reason, Result
from app.store.envelope import DamagedRecordError, Json, Record, seal, unseal


@dataclass(frozen=True)
class Summary:
    """What a list of games shows. `saved` is when the game last changed."""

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

    def player(self, color: chess.Color) -> Player:
        return self.white if color else self.black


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


def _completed_head(record: Record) -> Json:
    """The first release wrote neither a game's origin nor whether it is reviewed into the head."""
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


def encode_game(game: Game, now: float) -> str:
    start = game.board.root()
    head = {
        "started": round(game.started),
        "saved": round(now, 1),
        "white": _filled(dataclasses.asdict(game.white)),
        "black": _filled(dataclasses.asdict(game.black)),
        "title": game.title,
        "result": game.result and [game.result.score, game.result.reason],
        "plies": len(game.plies),
        "time": game.time_control and dataclasses.astuple(game.time_control),
        "extras": sorted(game.extras),
        "origin": game.origin,
        "reviewed": _is_reviewed(game.extras, len(game.plies)),
    }
    body = {
        "fen": "" if start.fen() == chess.STARTING_FEN else start.fen(shredder=start.chess960),
        "chess960": start.chess960,
        "moves": " ".join(ply.move.uci() for ply in game.plies),
        "spent": _tenths([ply.spent for ply in game.plies]),
        "clocks": _tenths([ply.clock for ply in game.plies]),
        "thinking": round(game.move_timer.read(now), 1),
        "offer": game.draw_offer is not None and chess.COLOR_NAMES[game.draw_offer],
        "assisted": game.assisted,
        "rated": game.agreed_rated,
        "source": game.source,
        "extras": game.extras,
    }
    return seal(_filled(head), _filled(body))


def decode_summary(id: str, record: Record) -> Summary:
    head = record.head if "origin" in record.head else _completed_head(record)
    result = head.get("result")
    return Summary(
        id=id,
        started=float(head.get("started", 0)),
        saved=float(head.get("saved", 0)),
        white=_player(head.get("white", {})),
        black=_player(head.get("black", {})),
        title=str(head.get("title", "")),
        result=Result(WINNERS[result[0]], Reason(result[1])) if result else None,
        plies=int(head.get("plies", 0)),
        time_control=TimeControl(*map(float, head.get("time", ()))),
        origin=Origin(head["origin"]),
        is_reviewed=bool(head.get("reviewed")),
    )


def decode_game(id: str, record: Record) -> Game:
    """The game, with its clock stopped. Every move is checked."""
    summary, body = decode_summary(id, record), record.body()
    board = chess.Board(body.get("fen", chess.STARTING_FEN), chess960=bool(body.get("chess960")))
    game = Game(id, summary.started, summary.white, summary.black, board, summary.time_control, summary.title)
    moves = body.get("moves", "").split()
    if len(moves) != summary.plies:
        raise DamagedRecordError("it does not hold the moves that it says it holds")
    spent, clocks = (_seconds(body.get(name), len(moves)) for name in ("spent", "clocks"))
    for move, thought, clock in zip(moves, spent, clocks, strict=True):
        game.record(game.board.parse_uci(move), spent=thought, clock=clock)
    game.result = summary.result
    game.move_timer.banked = float(body.get("thinking", 0))
    game.draw_offer = body["offer"] == "white" if "offer" in body else None
    game.assisted = bool(body.get("assisted"))
    game.source = str(body.get("source", ""))
    game.extras = dict(body.get("extras", {}))
    game.origin = summary.origin
    game.agreed_rated = bool(game.extras.pop("rated", body.get("rated")))
    return game
