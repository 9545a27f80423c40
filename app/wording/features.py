"""A positional change in a sentence: the harm that the move does, or the merit of the better one."""

import chess

from app.core.positions import after, sans
from app.review.claims import Claim, Feature
from app.wording.men import kind_on, man_on, possessive
from app.wording.status import side_name


def change_text(board: chess.Board, claim: Claim, reader: chess.Color | None, remedy: str) -> str:
    """`remedy` is the sentence on the better move that follows a harm."""
    assert claim.change is not None
    feature, square = claim.change.feature, claim.change.square
    position, name = after(board, claim.played[:1]), chess.square_name(square)
    own, their = possessive(board.turn, reader), possessive(not board.turn, reader)
    opponent = "you" if reader == position.turn else side_name(position.turn)
    line = " ".join(sans(position, claim.played[1 : claim.change.plies]))
    then = f" after {line}" if line else ""

    better = board.san(claim.better[0])

    def harm(sentence: str) -> str:
        return f"{sentence} {remedy}"

    match feature:
        case Feature.MATE_THREAT:
            return harm(f"This allows {line}, threatening mate on {name}.")
        case Feature.CASTLING:
            return harm("This gives up the right to castle.")
        case Feature.KING_DRIVEN:
            return harm(f"This allows {line}, driving {own} king to {name} before it has castled.")
        case Feature.KING_SHELTER:
            return harm(f"This loosens the pawns in front of {own} king.")
        case Feature.KING_ATTACKED:
            return harm(f"This lets {opponent} attack {own} king, starting with {line}.")
        case Feature.ATTACK_MISSED:
            return f"{better} was better, starting an attack on {their} king."
        case Feature.KING_ACTIVITY:
            return f"{better} was better, bringing {own} king towards the centre."
        case Feature.PASSED_PAWN:
            return harm(f"This gives {opponent} a passed pawn on {name}{then}.")
        case Feature.PAWN_RUNS:
            return harm(f"This lets {their} passed pawn advance to {name}.")
        case Feature.PAWN_PUSH:
            return f"{better} was better, pushing {own} passed pawn."
        case Feature.DOUBLED_PAWNS:
            return harm(f"This leaves {own} pawns doubled on the {name[0]}-file{then}.")
        case Feature.ISOLATED_PAWN:
            return harm(f"This leaves {own} pawn on {name} isolated{then}.")
        case Feature.BREAK_ALLOWED:
            return harm(f"This allows {line}, striking at {own} centre pawn on {name}.")
        case Feature.BREAK_MISSED:
            return f"{better} was better, challenging {their} centre pawn on {name}."
        case Feature.BISHOP_PAIR:
            return harm("This gives up the bishop pair.")
        case Feature.PAWN_ENDING:
            return harm(f"This trades into a worse pawn ending{then}.")
        case Feature.QUEEN_TRADE if board.piece_type_at(claim.played[0].to_square) == chess.QUEEN:
            return f"This trades queens. {better} was better, keeping them on."
        case Feature.QUEEN_TRADE:
            return f"This allows a trade of queens. {better} was better, keeping them on."
        case Feature.TEMPO:
            return harm(f"This loses time: {line} chases {own} {kind_on(position, square)} away.")
        case Feature.GAINS_TIME:
            return f"{better} was better, gaining time by attacking {their} {man_on(board, square)}."
        case Feature.PASSIVE_PIECE:
            return harm(f"This leaves {own} {man_on(position, square)} with few squares.")
        case Feature.OUTPOST:
            return harm(f"This lets {their} knight settle on {name}, where no pawn can chase it.")
        case Feature.DEVELOPMENT if board.is_castling(claim.better[0]):
            return f"{better} was better, getting {own} king out of the centre."
        case Feature.DEVELOPMENT:
            return f"{better} was better, bringing a {kind_on(board, square)} into play."
        case Feature.OPEN_FILE:
            return f"{better} was better, putting a rook on the open {name[0]}-file."
