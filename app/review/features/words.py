"""A positional change in a sentence: the harm that the move does, or the merit of the better one."""

import chess

from app.game.status import side_name
from app.review.claims import Claim, Feature
from app.review.positions import after
from app.review.wording import kind_on, man_on, possessive, sans


def change_text(board: chess.Board, claim: Claim, reader: chess.Color | None, remedy: str) -> str:
    """`remedy` is the sentence on the better move that follows a harm."""
    assert claim.change is not None
    feature, square = claim.change.feature, claim.change.square
    position, name = after(board, claim.played[:1]), chess.square_name(square)
    own, their = possessive(board.turn, reader), possessive(not board.turn, reader)
    opponent = "you" if reader == position.turn else side_name(position.turn)
    line = " ".join(sans(position, claim.played[1 : claim.change.plies]))
    then = f" after {line}" if line else ""

    def harm(text: str) -> str:
        return f"This {text}. {remedy}"

    def merit(text: str) -> str:
        return f"{board.san(claim.better[0])} was better, {text}."

    match feature:
        case Feature.MATE_THREAT:
            return harm(f"allows {line}, threatening mate on {name}")
        case Feature.CASTLING:
            return harm("gives up the right to castle")
        case Feature.KING_DRIVEN:
            return harm(f"allows {line}, driving {own} king to {name} before it has castled")
        case Feature.KING_SHELTER:
            return harm(f"loosens the pawns in front of {own} king")
        case Feature.KING_ATTACKED:
            return harm(f"lets {opponent} attack {own} king, starting with {line}")
        case Feature.ATTACK_MISSED:
            return merit(f"starting an attack on {their} king")
        case Feature.KING_ACTIVITY:
            return merit(f"bringing {own} king towards the centre")
        case Feature.PASSED_PAWN:
            return harm(f"gives {opponent} a passed pawn on {name}{then}")
        case Feature.PAWN_RUNS:
            return harm(f"lets {their} passed pawn advance to {name}")
        case Feature.PAWN_PUSH:
            return merit(f"pushing {own} passed pawn")
        case Feature.DOUBLED_PAWNS:
            return harm(f"leaves {own} pawns doubled on the {name[0]}-file{then}")
        case Feature.ISOLATED_PAWN:
            return harm(f"leaves {own} pawn on {name} isolated{then}")
        case Feature.BREAK_ALLOWED:
            return harm(f"allows {line}, striking at {own} centre pawn on {name}")
        case Feature.BREAK_MISSED:
            return merit(f"challenging {their} centre pawn on {name}")
        case Feature.BISHOP_PAIR:
            return harm("gives up the bishop pair")
        case Feature.PAWN_ENDING:
            return harm(f"trades into a worse pawn ending{then}")
        case Feature.QUEEN_TRADE:
            deed = (
                "trades"
                if board.piece_type_at(claim.played[0].to_square) == chess.QUEEN
                else "allows a trade of"
            )
            return f"This {deed} queens. {merit('keeping them on')}"
        case Feature.TEMPO:
            return harm(f"loses time: {line} chases {own} {kind_on(position, square)} away")
        case Feature.GAINS_TIME:
            return merit(f"gaining time by attacking {their} {man_on(board, square)}")
        case Feature.PASSIVE_PIECE:
            return harm(f"leaves {own} {man_on(position, square)} with few squares")
        case Feature.OUTPOST:
            return harm(f"lets {their} knight settle on {name}, where no pawn can chase it")
        case Feature.DEVELOPMENT if board.is_castling(claim.better[0]):
            return merit(f"getting {own} king out of the centre")
        case Feature.DEVELOPMENT:
            return merit(f"bringing a {kind_on(board, square)} into play")
        case Feature.OPEN_FILE:
            return merit(f"putting a rook on the open {name[0]}-file")
