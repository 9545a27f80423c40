"""The state of a game in words."""

import chess

from app.game.game import Game
from app.game.result import Reason, Result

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
_CLAIMS = {Reason.REPETITION: "repetition", Reason.FIFTY_MOVES: "50-move rule"}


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


def status_text(game: Game) -> str:
    if game.result:
        return result_text(game.result, game.board.turn)
    text = f"{side_name(game.board.turn)} to move"
    if game.board.is_check():
        text = f"Check! {text}"
    if claim := game.claimable_draw():
        text += f". Draw available ({_CLAIMS[claim]})"
    return f"Paused. {text}" if game.is_paused else text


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
