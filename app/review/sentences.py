"""A claim in one or two plain sentences, with the arrows and the line that show it."""

from dataclasses import dataclass

import chess
from chess.pgn import Arrow

from app.game.status import side_name
from app.review.claims import Claim, Kind, Lapse, Remedy, Tactic
from app.review.features.words import change_text
from app.review.ledger import best_capture, tally
from app.review.phrases import LONGEST_SPELLED_LINE, achievement, mating, winning
from app.review.positions import Moves, after
from app.review.wording import kind_on, man_on, possessive, sans, spoils

_SHOWN_PLIES = 6
_ADVANTAGE, _BALANCE, _LOST = 57, 42, 15  # win%


@dataclass(frozen=True)
class Explanation:
    """The arrows belong on the position after the move: red for harm, green for the right idea.

    Both lines start from the position before it. `better` is empty if the move is praised.
    """

    text: str
    arrows: tuple[Arrow, ...]
    played: Moves
    better: Moves


def explain(board: chess.Board, claim: Claim, chances: float, reader: chess.Color | None) -> Explanation:
    """`chances` is the mover's win% with best play."""
    writer = _Writer(board, claim, chances, reader)
    text = writer.error() if claim.better else writer.praise()
    played = better = _SHOWN_PLIES
    if claim.tactic and claim.is_missed_chance:
        better = max(better, len(claim.tactic.moves))
    elif claim.tactic:
        played = max(played, len(claim.tactic.moves) + 1)
    return Explanation(text, _arrows(claim), claim.played[:played], claim.better[:better])


class _Writer:
    def __init__(self, board: chess.Board, claim: Claim, chances: float, reader: chess.Color | None) -> None:
        self.board, self.claim, self.chances, self.reader = board, claim, chances, reader
        self.position = after(board, claim.played[:1])
        self.own = possessive(board.turn, reader)
        self.their = possessive(not board.turn, reader)
        self.replies = sans(self.position, claim.played[1:])
        self.better = board.san(claim.better[0]) if claim.better else ""

    def error(self) -> str:
        claim, tactic = self.claim, self.claim.tactic
        if claim.change:
            return change_text(self.board, claim, self.reader, self._remedy())
        if claim.kind is Kind.DRAWS:
            return f"This {_draw(self.position)}, so the game is drawn. {self._remedy()}"
        if claim.kind is Kind.ALLOWS_PERPETUAL:
            return f"This allows a draw by perpetual check, starting with {self.replies[0]}. {self._remedy()}"
        if claim.kind is Kind.MISSES_PERPETUAL:
            return f"This misses a draw by perpetual check, starting with {self.better}."
        if claim.kind is Kind.ALLOWS_STALEMATE:
            return f"This allows a draw by stalemate{_way_to(self.replies)}. {self._remedy()}"
        if claim.kind is Kind.MISSES_STALEMATE:
            return f"This misses a draw by stalemate{_way_to(sans(self.board, claim.better))}."
        if tactic is None:
            return self._remedy()
        if claim.kind is Kind.ALLOWS_MATE:
            return f"This allows {mating(self.position, tactic)}. {self._remedy()}"
        if claim.kind is Kind.MISSES_MATE:
            return f"This misses {mating(self.board, tactic)}."
        if claim.kind is Kind.MISSES_RECAPTURE:
            taker = man_on(self.board, claim.better[0].to_square)
            return f"This leaves the {taker} untaken. {self.better} was the way to recapture."
        if claim.kind is Kind.MISSES_MATERIAL:
            return f"This misses {winning(self.board, tactic, self.their)}."
        if claim.lapse and claim.square is not None:
            return f"{self._lapse(claim.lapse, claim.square, tactic)} {self._remedy()}"
        return f"This allows {winning(self.position, tactic, self.own)}. {self._remedy()}"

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
        takes = f"{reply} wins {'it' if is_free or prize in (f'a {name}', f'the {name}') else prize}"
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
                what = "defended it" if square == claim.square else f"guarded {chess.square_name(square)}"
                return f"{self.better} would have {what}."
            case Remedy.RESCUES:
                return f"{self.better} would have moved it out of danger."
            case Remedy.REMOVES:
                attacker = kind_on(self.board, claim.played[1].from_square)
                return f"{self.better} would have taken {self.their} {attacker} first."
        return f"{self.better} {'would have held out longer' if self.chances < _LOST else 'was better'}."


def _way_to(line: list[str]) -> str:
    return f": {' '.join(line)}" if len(line) <= LONGEST_SPELLED_LINE else f", starting with {line[0]}"


def _draw(position: chess.Board) -> str:
    if position.is_stalemate():
        return "is stalemate"
    if position.is_insufficient_material():
        return "leaves too little to give mate"
    return (
        "runs into the fifty-move rule" if position.is_fifty_moves() else "repeats the position a third time"
    )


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
