"""The state of a game in words."""

import chess

from app.game.clock import TimeControl, format_time
from app.game.game import Game
from app.game.result import Fate, Reason, Result, Unrated, automatic_result

_RESULTS = {
    Reason.CHECKMATE: "Checkmate! {winner} wins!",
    Reason.RESIGNATION: "{loser} resigned. {winner} wins!",
    Reason.TIMEOUT: "{loser} ran out of time. {winner} wins!",
    Reason.STALEMATE: "Draw by stalemate.",
    Reason.INSUFFICIENT_MATERIAL: "Draw by insufficient material.",
    Reason.TIMEOUT_WITHOUT_MATERIAL: (
        "Draw: {mover} ran out of time, but {other} has insufficient material to mate."
    ),
    Reason.AGREEMENT: "Draw by agreement.",
    Reason.REPETITION: "Draw by threefold repetition.",
    Reason.FIFTY_MOVES: "Draw by the 50-move rule.",
    Reason.FIVEFOLD_REPETITION: "Draw by fivefold repetition.",
    Reason.SEVENTY_FIVE_MOVES: "Draw by the 75-move rule.",
}
_WAYS = {Reason.CHECKMATE: " by checkmate", Reason.RESIGNATION: " by resignation", Reason.TIMEOUT: " on time"}
_CLAIMS = {Reason.REPETITION: "repetition", Reason.FIFTY_MOVES: "50-move rule"}
HEADLINES = {Fate.WON: "You won", Fate.LOST: "You lost", Fate.DRAWN: "A draw", None: "Game over"}
FATES: dict[Fate | None, str] = {Fate.WON: "Won", Fate.LOST: "Lost", Fate.DRAWN: "Drawn"}
UNRATED = {
    Unrated.HELPED: "This game is not rated: the engine’s help or an undo was used.",
    Unrated.SET_POSITION: "This game is not rated: it began from a set position.",
    Unrated.NOT_PLAYED: "This game is not rated: it ended before both sides had moved.",
}
ENDINGS = {
    Reason.CHECKMATE: "checkmate",
    Reason.RESIGNATION: "resignation",
    Reason.TIMEOUT: "timeout",
    Reason.STALEMATE: "stalemate",
    Reason.INSUFFICIENT_MATERIAL: "insufficient material",
    Reason.TIMEOUT_WITHOUT_MATERIAL: "timeout without material",
    Reason.AGREEMENT: "agreement",
    Reason.REPETITION: "repetition",
    Reason.FIFTY_MOVES: "fifty moves",
    Reason.FIVEFOLD_REPETITION: "fivefold repetition",
    Reason.SEVENTY_FIVE_MOVES: "seventy-five moves",
}


def side_name(color: chess.Color) -> str:
    return chess.COLOR_NAMES[color].capitalize()


def result_text(result: Result, turn: chess.Color) -> str:
    unstated = "Draw." if result.winner is None else "{winner} wins!"
    winner = bool(result.winner)
    return _RESULTS.get(result.reason, unstated).format(
        winner=side_name(winner),
        loser=side_name(not winner),
        mover=side_name(turn),
        other=side_name(not turn),
    )


def verdict_text(game: Game, reader: chess.Color | None) -> str:
    """How a game ended for the person who played the side `reader`."""
    result = game.result
    if result is None or result.winner is None or reader is None:
        return status_text(game)
    return f"{HEADLINES[result.fate_of(reader)]}{_WAYS.get(result.reason, '')}"


def _turn_text(board: chess.Board) -> str:
    return (
        f"Check! {side_name(board.turn)} to move" if board.is_check() else f"{side_name(board.turn)} to move"
    )


def position_text(board: chess.Board) -> str:
    result = automatic_result(board)
    return result_text(result, board.turn) if result else _turn_text(board)


def status_text(game: Game, *, is_paused: bool = False) -> str:
    if game.result:
        return result_text(game.result, game.board.turn)
    text = _turn_text(game.board)
    if claim := game.claimable_draw():
        text += f". Draw available ({_CLAIMS[claim]})"
    return f"Paused. {text}" if is_paused else text


def spoken_move(before: chess.Board, move: chess.Move) -> str:
    """A move as a screen reader should say it: "White knight g1 to f3"."""
    side = side_name(before.turn)
    piece = before.piece_type_at(move.from_square)
    if not move or piece is None:
        return f"{side} passes"
    if before.is_castling(move):
        return f"{side} castles {'kingside' if before.is_kingside_castling(move) else 'queenside'}"
    verb = "takes" if before.is_capture(move) else "to"
    start, end = chess.square_name(move.from_square), chess.square_name(move.to_square)
    text = f"{side} {chess.piece_name(piece)} {start} {verb} {end}"
    return f"{text}, promotes to {chess.piece_name(move.promotion)}" if move.promotion else text


def name_of(game: Game, color: chess.Color) -> str:
    """With the colour, where both players have one name."""
    name = game.player(color).name
    return f"{name} ({side_name(color)})" if name == game.player(not color).name else name


def clock_in_words(control: TimeControl) -> str:
    sentences = [
        control.initial and f"Each side starts with {format_time(control.initial)}.",
        control.increment and f"Each move adds {control.increment:g} s.",
        control.per_move and f"A move may take {control.per_move:g} s at most.",
    ]
    return " ".join(sentence for sentence in sentences if isinstance(sentence, str)) or "There is no clock."
