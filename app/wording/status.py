"""The state of a game in words."""

from collections.abc import Callable
from functools import partial

import chess

from app.core.positions import side_name
from app.game.clock import TimeControl, format_time
from app.game.game import Game
from app.game.result import Fate, Reason, Result, Unrated, automatic_result

_RESULTS = {
    Reason.CHECKMATE: "Checkmate! {wins}",
    Reason.RESIGNATION: "{loser} resigned. {wins}",
    Reason.TIMEOUT: "{loser} ran out of time. {wins}",
    Reason.ABANDONMENT: "{loser} left the game. {wins}",
    Reason.STALEMATE: "Draw by stalemate.",
    Reason.INSUFFICIENT_MATERIAL: "Draw by insufficient material.",
    Reason.TIMEOUT_WITHOUT_MATERIAL: (
        "{mover} ran out of time. It is a draw, as the other side has insufficient material to mate."
    ),
    Reason.AGREEMENT: "Draw by agreement.",
    Reason.REPETITION: "Draw by threefold repetition.",
    Reason.FIFTY_MOVES: "Draw by the 50-move rule.",
    Reason.FIVEFOLD_REPETITION: "Draw by fivefold repetition.",
    Reason.SEVENTY_FIVE_MOVES: "Draw by the 75-move rule.",
}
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
    Reason.ABANDONMENT: "abandonment",
    Reason.STALEMATE: "stalemate",
    Reason.INSUFFICIENT_MATERIAL: "insufficient material",
    Reason.TIMEOUT_WITHOUT_MATERIAL: "timeout without material",
    Reason.AGREEMENT: "agreement",
    Reason.REPETITION: "repetition",
    Reason.FIFTY_MOVES: "fifty moves",
    Reason.FIVEFOLD_REPETITION: "fivefold repetition",
    Reason.SEVENTY_FIVE_MOVES: "seventy-five moves",
}


def result_text(
    result: Result,
    turn: chess.Color,
    name: Callable[[chess.Color], str] = side_name,
    reader: chess.Color | None = None,
) -> str:
    def who(color: chess.Color) -> str:
        return "You" if color == reader else name(color)

    winner = bool(result.winner)
    wins = "You win!" if winner == reader else f"{name(winner)} wins!"
    template = _RESULTS.get(result.reason, "Draw." if result.winner is None else "{wins}")
    return template.format(wins=wins, loser=who(not winner), mover=who(turn))


def _turn_text(board: chess.Board) -> str:
    return (
        f"Check! {side_name(board.turn)} to move" if board.is_check() else f"{side_name(board.turn)} to move"
    )


def position_text(board: chess.Board) -> str:
    result = automatic_result(board)
    return result_text(result, board.turn) if result else _turn_text(board)


def status_text(game: Game, reader: chess.Color | None = None, *, is_paused: bool = False) -> str:
    if game.result:
        return result_text(game.result, game.board.turn, partial(name_of, game), reader)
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
