"""A claim in one or two plain sentences, with the arrows and the line that show it."""

import chess
from chess.pgn import Arrow

from app.core.positions import after, sans
from app.review.claims import Claim, Explanation, Kind, Lapse, Remedy, Tactic
from app.review.grades import Grade
from app.review.ledger import best_capture, tally
from app.review.moves import ReviewedMove
from app.wording.features import change_text
from app.wording.men import kind_on, man_on, possessive, spoils
from app.wording.status import side_name
from app.wording.tactics import LONGEST_SPELLED_LINE, achievement, mating, winning

_SHOWN_PLIES = 6
_ADVANTAGE, _BALANCE, _LOST = 57, 42, 15  # win%


_VERDICTS = {
    Grade.BRILLIANT: "{move} is brilliant",
    Grade.GREAT: "{move} is a great move",
    Grade.BEST: "{move} is best",
    Grade.GOOD: "{move} is good",
    Grade.BOOK: "{move} is a book move",
    Grade.FORCED: "{move} is forced",
    Grade.INACCURACY: "{move} is an inaccuracy",
    Grade.MISTAKE: "{move} is a mistake",
    Grade.MISS: "{move} misses a win",
    Grade.BLUNDER: "{move} is a blunder",
}


def verdict(move: ReviewedMove) -> str:
    return _VERDICTS[move.grade].format(move=move.label)


def mild_preference(move: ReviewedMove) -> str:
    return f"The engine slightly prefers {move.board.san(move.best_line[0])}."


def warning_text(blunder: ReviewedMove) -> str:
    return f"{blunder.board.san(blunder.move)} is a blunder."


def explain(move: ReviewedMove, reader: chess.Color | None = None) -> Explanation | None:
    """A move's claim in words. The men of `reader` are called "your"."""
    if (claim := move.claim) is None:
        return None
    writer = _Writer(move.board, claim, move.before.chances, reader)
    text = writer.error() if claim.better else writer.praise()
    played = better = _SHOWN_PLIES
    if claim.tactic and claim.is_missed_chance:
        better = max(better, len(claim.tactic.moves))
    elif claim.tactic:
        played = max(played, len(claim.tactic.moves) + 1)
    return Explanation(text, _arrows(claim), claim.played[:played], claim.better[:better])


def refutation(attempt: ReviewedMove) -> str:
    """What is wrong with a move, where that can be said without giving the better one away."""
    claim = attempt.claim
    if claim and claim.kind.is_concrete and not claim.is_missed_chance:
        return _Writer(attempt.board, claim, attempt.before.chances, attempt.color).harm()
    return ""


class _Writer:
    def __init__(self, board: chess.Board, claim: Claim, chances: float, reader: chess.Color | None) -> None:
        self.board, self.claim, self.chances, self.reader = board, claim, chances, reader
        self.position = after(board, claim.played[:1])
        self.own = possessive(board.turn, reader)
        self.their = possessive(not board.turn, reader)
        self.replies = sans(self.position, claim.played[1:])
        self.better = board.san(claim.better[0]) if claim.better else ""

    def error(self) -> str:
        if self.claim.change:
            return change_text(self.board, self.claim, self.reader, self._remedy())
        if self.claim.is_missed_chance:
            return self._missed_chance()
        return f"{self.harm()} {self._remedy()}".strip()

    def harm(self) -> str:
        claim, tactic = self.claim, self.claim.tactic
        if claim.kind is Kind.DRAWS:
            return _draw(self.position)
        if claim.kind is Kind.ALLOWS_PERPETUAL:
            return f"This allows a draw by perpetual check, starting with {self.replies[0]}."
        if claim.kind is Kind.ALLOWS_STALEMATE:
            return f"This allows a draw by stalemate{_way_to(self.replies)}."
        if tactic is None:
            return ""
        if claim.kind is Kind.ALLOWS_MATE:
            return f"This allows {mating(self.position, tactic)}."
        if claim.lapse and claim.square is not None:
            return self._lapse(claim.lapse, claim.square, tactic)
        return f"This allows {winning(self.position, tactic, self.own)}."

    def _missed_chance(self) -> str:
        claim, tactic = self.claim, self.claim.tactic
        if claim.kind is Kind.MISSES_PERPETUAL:
            return f"This misses a draw by perpetual check, starting with {self.better}."
        if claim.kind is Kind.MISSES_STALEMATE:
            return f"This misses a draw by stalemate{_way_to(sans(self.board, claim.better))}."
        if tactic is None:
            return self._remedy()
        if claim.kind is Kind.MISSES_MATE:
            return f"This misses {mating(self.board, tactic)}."
        if claim.kind is Kind.MISSES_RECAPTURE:
            taker = man_on(self.board, claim.better[0].to_square)
            return f"This leaves the {taker} untaken. {self.better} was the way to recapture."
        return f"This misses {winning(self.board, tactic, self.their)}."

    def praise(self) -> str:
        claim, tactic = self.claim, self.claim.tactic
        if tactic and not (tactic.mate_in or tactic.motif or tactic.worth > 1):
            tactic = None
        if claim.square is not None:
            offer = f"This offers the {man_on(self.position, claim.square)}"
            if tactic:
                return f"{offer}, and {achievement(self.board, tactic, self.their)}."
            stands = "better" if self.chances >= _ADVANTAGE else "no worse"
            return f"{offer}. Whether or not it is taken, {side_name(self.board.turn)} stands {stands}."
        if tactic:
            return f"This {achievement(self.board, tactic, self.their)}. No other move comes close."
        if self.chances >= _ADVANTAGE:
            return f"This is the only move that keeps all of {self.own} advantage."
        if self.chances == 50:
            return "This is the only move that holds the draw."
        if self.chances >= _BALANCE:
            return "This is the only move that holds the position together."
        return "This is the only move that keeps the game within reach."

    def _lapse(self, lapse: Lapse, square: chess.Square, tactic: Tactic) -> str:
        assert tactic.gain is not None
        victim, reply, prize = man_on(self.position, square), self.replies[0], spoils(tactic.gain)
        name = kind_on(self.position, square)
        # A pawn that is grabbed elsewhere, later, is no part of the story.
        is_free = not best_capture(after(self.position, tactic.moves[:1]), chess.BB_SQUARES[square])
        gain = tactic.gain
        is_all = gain.won == (self.position.piece_type_at(square),) and not (
            gain.lost or gain.promoted or gain.conceded
        )
        takes = f"{reply} wins it" if is_free or is_all else f"{reply} wins {prize}"
        match lapse:
            case Lapse.TRADED:
                line = self.replies[: min(len(tactic.moves), LONGEST_SPELLED_LINE)]
                # A reader counts what the line takes, though a recapture was owed anyway.
                seen = -tally(self.board, (self.claim.played[0], *tactic.moves))
                return f"This gives up {spoils(seen)} after {' '.join(line)}."
            case Lapse.OFFERED:
                return f"This puts {self.own} {name} where it can be taken: {takes}."
            case Lapse.IGNORED if tactic.motif:
                return f"This leaves {self.own} {victim} hanging: {takes}."
            case Lapse.IGNORED:
                return f"This does not meet the threat to {self.own} {victim}: {takes}."
            case Lapse.UNGUARDED:
                return f"This takes a defender away from {self.own} {victim}: {takes}."
            case Lapse.EXPOSED:
                return f"This exposes {self.own} {victim}: {takes}."

    def _remedy(self) -> str:
        claim = self.claim
        match claim.remedy:
            case Remedy.GUARDS:
                square = claim.played[1].to_square
                if square == claim.square:
                    return f"{self.better} would have defended it."
                return f"{self.better} would have guarded {chess.square_name(square)}."
            case Remedy.RESCUES:
                return f"{self.better} would have moved it out of danger."
            case Remedy.REMOVES:
                attacker = kind_on(self.board, claim.played[1].from_square)
                return f"{self.better} would have taken {self.their} {attacker} first."
        return (
            f"{self.better} would have held out longer."
            if self.chances < _LOST
            else f"{self.better} was better."
        )


def _way_to(line: list[str]) -> str:
    return f": {' '.join(line)}" if len(line) <= LONGEST_SPELLED_LINE else f", starting with {line[0]}"


def _draw(position: chess.Board) -> str:
    if position.is_stalemate():
        return "This is stalemate, so the game is drawn."
    if position.is_insufficient_material():
        return "This leaves too little to give mate, so the game is drawn."
    if position.is_fifty_moves():
        return "This runs into the fifty-move rule, so the game is drawn."
    return "This repeats the position a third time, so the game is drawn."


def _arrows(claim: Claim) -> tuple[Arrow, ...]:
    def arrow(move: chess.Move, color: str) -> Arrow:
        return Arrow(move.from_square, move.to_square, color=color)

    is_harm = bool(claim.better) and not claim.is_missed_chance
    arrows = [arrow(move, "green") for move in claim.better[:1]]
    if is_harm and (claim.kind.is_concrete or (claim.change and claim.change.plies > 1)):
        arrows += [arrow(move, "red") for move in claim.played[1:2]]
    motif = claim.tactic and claim.tactic.motif
    if motif and motif.index == 1 and motif.theme != "hangingPiece":
        square, color = chess.parse_square(motif.square), "red" if is_harm else "green"
        arrows += [Arrow(square, chess.parse_square(target), color=color) for target in motif.targets]
    if claim.square is not None and not claim.better:
        arrows.append(Arrow(claim.square, claim.square, color="green"))
    return tuple(arrows)
