"""A reason in plain sentences, with the arrows and the lines that show it."""

from typing import NamedTuple

import chess
from chess.pgn import Arrow

from app.core.material import captured_piece
from app.core.positions import after, is_recapture
from app.game.pace import Haste
from app.motifs.endings import key_squares
from app.motifs.material import worth
from app.motifs.safety import capture_gain
from app.reasons.men import kind_on, listed, man_on, spoils
from app.reasons.reason import Explanation, Fact, Lapse, Means, Reason, Tactic
from app.reasons.tactics import achievement, mating, prize_of, takes_prize_first
from app.reasons.voice import Voice, sentence

_UNDRAWN = ("capturingDefender", "deflection")  # motifs that attack nothing
_ADVANTAGE, _BALANCE, _LOST, _HOPELESS = 57, 42, 15, 3  # win%
_FAR_FROM_FIFTY_MOVES = 30  # plies

_FACTS = {
    Fact.STALEMATE: "This is stalemate, a draw: {their} king is not in check, and there is no move.",
    Fact.NO_MATERIAL: "This leaves too little to give checkmate, so the game is drawn.",
    Fact.FIFTY_MOVES: "This runs into the fifty-move rule, so the game is drawn.",
    Fact.REPETITION: "This repeats the position a third time, so the game is drawn.",
    Fact.STALEMATE_TRICK: "This allows a draw by stalemate, starting with {reply}.",
    Fact.THIRD_TIME: "This allows a draw by repetition: {reply} brings the position about a third time.",
    Fact.PERPETUAL: "This allows a draw by perpetual check, starting with {reply}.",
    Fact.PAWN_TAKEN: "This leaves the pawn to be taken: {reply} draws.",
    Fact.PAWN_CAUGHT: "After {reply}, {their} king catches the pawn and wins it. That is a draw.",
    Fact.PAWN_RUNS: "{own} king is now outside the pawn's square, and cannot catch it.",
    Fact.OPPOSITION: "This allows {reply}, which takes the opposition: the kings face each other, and "
    "{own} king must give way.",
    Fact.KEY_SQUARES_MOVE: "The pawn's key squares move with it, to {keys}. {Own} king can no longer "
    "reach one, so it is a draw.",
    Fact.KEY_SQUARES_HELD: "After {reply}, {own} king is kept from the key squares, {keys}. That is a draw.",
    Fact.KEY_SQUARE_REACHED: "With {reply}, {their} king gets to a key square and leads the pawn home.",
    Fact.CORNER: "After {reply}, {their} king holds the draw: a rook's pawn cannot be forced through.",
    Fact.LOST_PAWN_ENDING: "This lets the last pieces come off, and the pawn ending is lost.",
    Fact.DRAWN_PAWN_ENDING: "This lets the last pieces come off, and the pawn ending is only a draw.",
}
_MISSED_DRAWS = {
    Fact.STALEMATE_TRICK: ("This misses a draw by stalemate.", "{better} forces it."),
    Fact.THIRD_TIME: (
        "This misses a draw by repetition.",
        "{better} brings the position about a third time.",
    ),
    Fact.PERPETUAL: ("This misses a draw by perpetual check.", "{better} starts it."),
}
_MISSED_MOTIFS = {
    "fork": "This misses a fork.",
    "skewer": "This misses a skewer.",
    "pin": "This misses what a pin can win.",
    "trappedPiece": "This misses a chance to trap a piece.",
    "discoveredAttack": "This misses a discovered attack.",
    "doubleCheck": "This misses a double check.",
    "capturingDefender": "This misses a chance to remove a guard.",
    "deflection": "This misses a deflection.",
}
_MISSED = {
    Means.MATE: "This misses a forced checkmate.",
    Means.PROMOTION: "This misses what {own} passed pawn can do.",
}
_LAPSES = {
    Lapse.UNGUARDED: "{own} {mover} was guarding {square} until this move.",
    Lapse.OPENS_LINE: "Moving the {mover} off {origin} opened the line to {square}.",
    Lapse.BLOCKS_RETREAT: "The {mover} on {target} takes away a square of retreat.",
}
# From this win% on. A side is named, or addressed, as `Voice.either` does it.
_STANDINGS = (
    (78, "you are winning", "{side} is winning"),
    (63, "you are clearly better", "{side} is clearly better"),
    (55, "you are a little better", "{side} is a little better"),
    (45, "the game is about level", "the game is about level"),
    (37, "you are a little worse", "{side} is a little worse"),
    (22, "you are clearly worse", "{side} is clearly worse"),
    (0, "you are losing", "{side} is losing"),
)


class Explained(NamedTuple):
    """A move on `board`, with the mover's chances in win%."""

    board: chess.Board
    move: chess.Move
    chances_before: float
    chances_after: float
    haste: Haste | None


def explain(move: Explained, reason: Reason, voice: Voice) -> Explanation:
    writer = _Writer(move, reason, voice)
    parts = (writer.harm(), writer.cause(), writer.remedy()) if reason.better else (writer.praise(), "", "")
    return Explanation(_joined(*parts), _arrows(reason), reason.played, reason.better, *parts)


def _joined(*sentences: str) -> str:
    return " ".join(filter(None, sentences))


class _Writer:
    def __init__(self, move: Explained, reason: Reason, voice: Voice) -> None:
        self.move, self.board, self.reason, self.voice = move, move.board, reason, voice
        self.color, self.position = move.board.turn, after(move.board, [move.move])
        self.own, self.their = voice.whose(self.color), voice.whose(not self.color)
        self.reply = voice.move(self.position, reason.played[1]) if reason.played[1:] else ""
        self.better = voice.move(self.board, reason.better[0]) if reason.better else ""

    def harm(self) -> str:
        """What goes wrong."""
        reason = self.reason
        if reason.is_missed_chance and reason.chance:
            draw = self._fact(reason.fact).replace("This", "It also", 1) if reason.fact else ""
            return _joined(self._missed(reason.chance), draw)
        if reason.fact:
            return _MISSED_DRAWS[reason.fact][0] if reason.is_missed_chance else self._fact(reason.fact)
        if reason.harm:
            return self._allowed(reason.harm)
        if reason.material:
            cost = f"about {reason.material} points of material"
            return f"No one blow explains it, but played out this ends {cost} behind {self.better}."
        return {True: "Nothing is lost at once.", False: "The reason is not a simple one.", None: ""}[
            reason.is_quiet
        ]

    def cause(self) -> str:
        """Why this move made it possible; or with no cause, where the two moves lead."""
        return _joined(self._lapse() if self.reason.cause else self._standings(), self._haste())

    def remedy(self) -> str:
        """What the better move does, where the cause tells."""
        reason, better, harm = self.reason, self.better, self.reason.harm
        if reason.chance and self._is_a_recapture(reason.chance):
            text = f"{'Instead, ' * bool(harm)}{better} takes back."
        elif reason.chance:
            text = f"{'Instead, ' * bool(harm)}{better} {achievement(self.board, reason.chance, self.voice)}."
        elif reason.is_missed_chance and reason.fact:
            text = _MISSED_DRAWS[reason.fact][1].format(better=better)
        elif self.board.gives_check(reason.better[0]) and after(self.board, reason.better[:1]).is_checkmate():
            text = f"{better} is checkmate."
        elif reason.is_saved and harm and harm.prize:
            text = f"{better} saves the {chess.piece_name(harm.prize.kind)}."
        else:
            text = self._plain_remedy()
        return sentence(text, self.voice)

    def _plain_remedy(self) -> str:
        better, harm, chances = self._better_with_its_capture(), self.reason.harm, self.move.chances_before
        is_mate = bool(harm and harm.mate_in)
        # A longer search may find a mate there too. But the score may not know of the fifty-move rule.
        if is_mate and chances < _HOPELESS and self.board.halfmove_clock < _FAR_FROM_FIFTY_MOVES:
            return f"The game was lost after {self.better} too."
        if chances < _LOST:
            return f"{better} would have held out longer."
        if is_mate and self.reason.lapse is Lapse.IGNORED:
            return f"{better} stops the checkmate."
        return f"{better} was better."

    def _better_with_its_capture(self) -> str:
        board, origin, square = self.board, self.reason.better[0].from_square, self.reason.better[0].to_square
        takes_another = board.color_at(square) == (not self.color) and square != self.move.move.to_square
        if takes_another and capture_gain(board, origin, square) > 1:
            return f"{self.better}, which takes the {kind_on(board, square)},"
        return self.better

    def praise(self) -> str:
        tactic, chances = self.reason.chance, self.move.chances_before
        if (square := self.reason.offered) is not None:
            offer = f"This offers the {man_on(self.position, square)}"
            if tactic:
                return f"{offer}, and {achievement(self.board, tactic, self.voice)}."
            return f"{offer}. Whether or not it is taken, {self._standing(self.move.chances_after)}."
        if tactic:
            return f"This {achievement(self.board, tactic, self.voice)}. No other move comes close."
        if chances >= _ADVANTAGE:
            return f"This is the only move that keeps all of {self.own} advantage."
        if chances == 50:
            return "This is the only move that holds the draw."
        if chances >= _BALANCE:
            return "This is the only move that holds the position together."
        return "This is the only move that keeps the game within reach."

    def _fact(self, fact: Fact) -> str:
        pawn = chess.lsb(self.position.pawns)
        keys = chess.SquareSet(key_squares(pawn, self.color) if self.position.pawns else 0)
        names = listed([chess.square_name(square) for square in keys] or [""])
        own = self.own
        text = _FACTS[fact].format(
            own=own, Own=sentence(own, self.voice), their=self.their, reply=self.reply, keys=names
        )
        return sentence(text, self.voice)

    def _allowed(self, tactic: Tactic) -> str:
        position, square = self.position, tactic.moves[0].to_square
        if tactic.mate_in:
            return f"This allows {mating(position, tactic, self.voice)}."
        if tactic.means is Means.ATTACK:
            deed = achievement(position, tactic, self.voice)
            return f"This allows an attack on {self.own} king: {self.reply} {deed}."
        if tactic.means is not Means.CAPTURE or not takes_prize_first(position, tactic):
            return f"This allows {self.reply}, which {achievement(position, tactic, self.voice)}."
        takes = f"{self.reply} wins {'it' if len(tactic.won) == 1 and not tactic.given else prize_of(tactic)}"
        taken = captured_piece(self.board, self.move.move)
        gain = f"This takes {spoils((taken.piece_type,), ())}" if taken else ""
        if square != self.move.move.to_square:
            left = f"leaves {self.own} {man_on(position, square)} to be taken"
            if gain or tactic.is_avenged:
                return f"{f'{gain}, but' if gain else 'This'} {left} with {self.reply}."
            return f"This {left}: {takes}."
        man = f"{self.own} {kind_on(position, square)}"
        taking = self.voice.taking(position, tactic.moves[0], man)
        if gain and tactic.given:
            return f"This gives up {prize_of(tactic)}: {taking}."
        if gain:
            return f"{gain}, but {taking} in return."
        how = f" with {self.reply}" if tactic.is_avenged else f": {takes}"
        return f"This puts {man} where it can be taken{how}."

    def _is_a_recapture(self, tactic: Tactic) -> bool:
        """And no more: one that takes a queen for a pawn is told by what it wins."""
        if tactic.means is not Means.CAPTURE or not is_recapture(self.board, tactic.moves[0]):
            return False
        earlier = self.board.copy(stack=1)
        return tactic.points <= worth(earlier, earlier.pop().to_square) + 1

    def _missed(self, tactic: Tactic) -> str:
        if tactic.means is Means.CAPTURE and tactic.prize and takes_prize_first(self.board, tactic):
            man = man_on(self.board, tactic.prize.square)
            return f"This misses that {self.their} {man} can be taken."
        other = _MISSED_MOTIFS.get(tactic.theme or "", "This misses a chance to win material.")
        return _MISSED.get(tactic.means, other).format(own=self.own)

    def _lapse(self) -> str:
        lapse, move, harm = self.reason.lapse, self.move.move, self.reason.harm
        if lapse is None or harm is None:
            return ""
        if lapse is Lapse.IGNORED and harm.means is Means.LINE and harm.prize:
            return sentence(
                f"{self.own} {man_on(self.board, harm.prize.origin)} was already attacked.", self.voice
            )
        if lapse is Lapse.IGNORED:
            return self.voice.either(
                self.position.turn,
                "You were already threatening that.",
                "{side} was already threatening that.",
            )
        squares = {"origin": move.from_square, "target": move.to_square, "square": harm.moves[0].to_square}
        names = {name: chess.square_name(square) for name, square in squares.items()}
        text = _LAPSES[lapse].format(own=self.own, mover=kind_on(self.board, move.from_square), **names)
        return sentence(text, self.voice)

    def _standing(self, chances: float) -> str:
        return next(self.voice.either(self.color, *words) for least, *words in _STANDINGS if chances >= least)

    def _standings(self) -> str:
        now, instead = self._standing(self.move.chances_after), self._standing(self.move.chances_before)
        if now == instead:
            return "Compare where the two moves lead."
        return f"After this move {now}; after {self.better} {instead}."

    def _haste(self) -> str:
        if (haste := self.move.haste) is None:
            return ""
        time = "a second" if haste.seconds == 1 else f"{haste.seconds} seconds"
        if haste.is_time_trouble:
            return self.voice.either(self.color, f"You had {time} left.", f"{{side}} had {time} left.")
        return self.voice.either(self.color, f"You spent {time} on it.", f"{{side}} spent {time} on it.")


def _arrows(reason: Reason) -> tuple[Arrow, ...]:
    def arrow(move: chess.Move, color: str) -> Arrow:
        return Arrow(move.from_square, move.to_square, color=color)

    is_harm = reason.cause is not None and not reason.is_missed_chance
    arrows = [arrow(move, "green") for move in reason.better[:1]]
    arrows += [arrow(move, "red") for move in reason.played[1:2] if is_harm]
    motif = reason.main and reason.main.motif
    if motif and motif.index == 1 and motif.theme not in _UNDRAWN:
        square, color = chess.parse_square(motif.square), "red" if is_harm else "green"
        arrows += [Arrow(square, chess.parse_square(target), color=color) for target in motif.targets]
    if reason.offered is not None:
        arrows.append(Arrow(reason.offered, reason.offered, color="green"))
    return tuple(arrows)
