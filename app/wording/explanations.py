"""A claim in plain sentences, with the arrows and the lines that show it."""

from dataclasses import replace

import chess
from chess.pgn import Arrow

from app.core.positions import after
from app.review.claims import Aim, Claim, Explanation, Kind, Lapse, Purpose, Slip, Tactic
from app.review.grades import Grade
from app.review.ledger import best_capture, tally
from app.review.moves import ReviewedMove
from app.review.purposes import purpose_of
from app.wording.features import change_text
from app.wording.men import kind_on, man_on, spoils
from app.wording.purposes import deed
from app.wording.status import side_name
from app.wording.tactics import LONGEST_SPELLED_LINE, achievement, mating, threatened, winning
from app.wording.voice import Voice, sentence

_SHOWN_PLIES = 6
_FEW_PLIES = 3
_UNDRAWN = ("hangingPiece", "capturingDefender", "deflection", "intermezzo")  # motifs that attack nothing
_RARELY_FOUND, _TWO_IN_FIVE = 7, 39  # percent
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
_SLIPS = {
    Slip.WIN_TO_DRAW: "A won ending is now a draw.",
    Slip.WIN_TO_LOSS: "A won ending is now lost.",
    Slip.DRAW_TO_LOSS: "A drawn ending is now lost.",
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
    "intermezzo": "This misses an in-between move.",
}
_CAUSES = {
    Lapse.WALKS_INTO: "The move puts {own} {kind} in harm's way on {square}.",
    Lapse.UNGUARDED: "{own} {mover} was guarding {square} until this move.",
    Lapse.OPENS_LINE: "Moving the {mover} off {origin} opens the way for {their} {kind}.",
    Lapse.BLOCKS_GUARD: "On {target} {own} {mover} cuts off the defence of {square}.",
    Lapse.BLOCKS_RETREAT: "The {mover} on {target} takes away {own} {kind}'s retreat.",
    Lapse.LOOSENS_KING: "The pawn on {square} was sheltering {own} king.",
}


def verdict(move: ReviewedMove, notation: str = "letters") -> str:
    voice = Voice(notation=notation)
    template = "{move} gives material away" if move.is_giveaway else _VERDICTS[move.grade]
    return sentence(template.format(move=voice.label(move.board, move.move)), voice)


def remark(move: ReviewedMove, reader: chess.Color | None = None, notation: str = "letters") -> str:
    """A few words on a move that has no claim: what it does, and what the engine would rather play."""
    voice, board, said = Voice(reader, notation), move.board, []
    if move.grade.is_error:
        return "The reason is on its way…"
    if move.reply.score.mate() == 0:
        said.append("This is checkmate.")
    elif purpose := purpose_of(board, move.move):
        said.append(f"This {deed(board, move.move, purpose, voice)}.")
    if move.grade is Grade.GOOD and move.best_line:
        said.append(f"The engine slightly prefers {voice.move(board, move.best_line[0])}.")
    return " ".join(said)


def findability(move: ReviewedMove) -> str:
    """How many people find the better move, by the model of human play."""
    if (instinct := move.before.instinct) is None or not move.grade.is_error:
        return ""
    players, percent = f"players rated about {round(instinct.rating, -2)}", instinct.percent
    if percent > 50:
        return f"Most {players} find it."
    if percent > _TWO_IN_FIVE:
        return f"About half of {players} find it."
    if percent < _RARELY_FOUND:
        return f"It is hard to see: few {players} find it."
    return f"About one in {round(100 / percent)} {players} finds it."


def warning_text(blunder: ReviewedMove, notation: str = "letters") -> str:
    voice = Voice(notation=notation)
    return sentence(f"{voice.move(blunder.board, blunder.move)} is a blunder.", voice)


def explain(
    move: ReviewedMove, reader: chess.Color | None = None, notation: str = "letters"
) -> Explanation | None:
    """A move's claim in words. The side `reader` is addressed as "you"."""
    if (claim := move.claim) is None:
        return None
    writer = _Writer(move, claim, Voice(reader, notation))
    parts = (writer.harm(), writer.cause(), writer.remedy()) if claim.better else (writer.praise(), "", "")
    played = better = _SHOWN_PLIES
    if claim.tactic and claim.is_missed_chance:
        better = max(better, len(claim.tactic.moves))
    elif claim.tactic:
        played = max(played, len(claim.tactic.moves) + 1)
    return Explanation(_joined(*parts), _arrows(claim), claim.played[:played], claim.better[:better], *parts)


def refutation(attempt: ReviewedMove, notation: str = "letters") -> str:
    """What is wrong with a try, without giving the better move away."""
    claim, voice = attempt.claim, Voice(attempt.color, notation)
    if claim is None or not claim.better:
        return ""
    if claim.kind.is_concrete and not claim.is_missed_chance:
        writer = _Writer(attempt, claim, voice)
        return _joined(writer.harm(), writer.cause())
    position, reply = after(attempt.board, [attempt.move]), claim.played[1]
    purpose = purpose_of(position, reply)
    if position.gives_check(reply) and not position.is_capture(reply):
        purpose = Purpose(Aim.CHECKS, reply.to_square)
    does = f", which {deed(position, reply, purpose, voice)}" if purpose else ""
    answer = voice.move(position, reply)
    return f"{side_name(position.turn)} answers with {answer}{does}. You have something stronger."


def _joined(*sentences: str) -> str:
    return " ".join(filter(None, sentences))


class _Writer:
    def __init__(self, move: ReviewedMove, claim: Claim, voice: Voice) -> None:
        self.move, self.board, self.claim, self.voice = move, move.board, claim, voice
        self.position = after(move.board, claim.played[:1])
        self.own, self.their = voice.whose(move.color), voice.whose(not move.color)
        self.reply = voice.move(self.position, claim.played[1]) if claim.played[1:] else ""
        self.better = voice.move(self.board, claim.better[0]) if claim.better else ""

    def harm(self) -> str:
        """What goes wrong."""
        claim = self.claim
        if claim.change:
            text = change_text(self.board, claim, claim.change, self.voice)
        else:
            text = self._missed() if claim.is_missed_chance else self._allowed()
        says_the_result = claim.kind.is_concrete and not (claim.tactic and not claim.tactic.mate_in)
        return _joined(text, _SLIPS[claim.slip] if claim.slip and not says_the_result else "")

    def cause(self) -> str:
        """Why this move made it possible."""
        return _joined(sentence(self._lapse(), self.voice), self._trap(), self._haste())

    def remedy(self) -> str:
        """What the better move does."""
        claim, purpose, voice = self.claim, self.claim.purpose, self.voice
        is_lost = self.move.before.chances < _LOST
        preference = f"{self.better} would have held out longer" if is_lost else f"{self.better} was better"
        if claim.kind is Kind.MISSES_PERPETUAL:
            text = f"{self.better} starts the checks."
        elif claim.kind is Kind.MISSES_STALEMATE:
            text = f"{self.better} forces it{self._rest()}."
        elif claim.kind is Kind.MISSES_REPETITION:
            text = f"{self.better} brings the position about a third time."
        elif claim.kind is Kind.MISSES_ATTACK and not (claim.tactic and claim.tactic.threat):
            text = f"{self.better} starts it{self._rest()}."
        elif claim.kind is Kind.MISSES_CAPTURE:
            text = f"{self.better} takes it{self._threat(self.board, claim.tactic)}."
        elif purpose is None:
            text = f"{preference}."
        elif purpose.aim is Aim.ANSWERS and purpose.tactic:
            instead, reply = after(self.board, claim.better[:1]), claim.played[1]
            answer = voice.move(after(instead, [reply]), purpose.tactic.moves[0])
            text = f"{self.better} was better: then {voice.move(instead, reply)} can be met by {answer}."
        elif claim.is_missed_chance:
            is_a_pawn = claim.tactic and claim.tactic.is_outright and len(claim.tactic.moves) == 1
            threat = self._threat(self.board, claim.tactic) if is_a_pawn else ""
            text = f"{self.better} {deed(self.board, claim.better[0], purpose, voice)}{threat}."
        else:
            text = f"{preference}: it {deed(self.board, claim.better[0], purpose, voice)}."
        return sentence(text, voice)

    def praise(self) -> str:
        claim, tactic, chances = self.claim, self.claim.tactic, self.move.before.chances
        if tactic and not (tactic.mate_in or tactic.motif or tactic.worth > 1):
            tactic = None
        if claim.square is not None:
            offer = f"This offers the {man_on(self.position, claim.square)}"
            if tactic:
                return f"{offer}, and {achievement(self.board, tactic, self.voice)}."
            stands = "better" if chances >= _ADVANTAGE else "no worse"
            return f"{offer}. Whether or not it is taken, {side_name(self.board.turn)} stands {stands}."
        if tactic:
            return f"This {achievement(self.board, tactic, self.voice)}. No other move comes close."
        purpose = purpose_of(self.board, self.move.move)
        does = f"This {deed(self.board, self.move.move, purpose, self.voice)}. It" if purpose else "This"
        if chances >= _ADVANTAGE:
            return f"{does} is the only move that keeps all of {self.own} advantage."
        if chances == 50:
            return f"{does} is the only move that holds the draw."
        if chances >= _BALANCE:
            return f"{does} is the only move that holds the position together."
        return f"{does} is the only move that keeps the game within reach."

    def _allowed(self) -> str:
        claim, tactic, position, voice = self.claim, self.claim.tactic, self.position, self.voice
        match claim.kind:
            case Kind.DRAWS:
                return _draw(position)
            case Kind.ALLOWS_PERPETUAL:
                return f"This allows a draw by perpetual check, starting with {self.reply}."
            case Kind.ALLOWS_STALEMATE:
                return f"This allows a draw by stalemate, starting with {self.reply}."
            case Kind.ALLOWS_REPETITION:
                return (
                    f"This allows a draw by repetition: {self.reply} brings the position about a third time."
                )
        if tactic is None:
            return ""
        if claim.kind is Kind.ALLOWS_MATE:
            return f"This allows {mating(position, tactic, voice)}."
        if tactic.gain:
            return (
                self._taken(tactic)
                if tactic.is_outright
                else f"This allows {winning(position, tactic, voice)}."
            )
        if point := claim.reply_purpose:
            *first, last = point.way or tactic.moves
            then = after(position, first)
            allows = (
                f"allows {voice.move(then, last)}, which {deed(then, last, replace(point, way=()), voice)}."
            )
            return f"After {voice.line(position, tuple(first))}, this {allows}" if first else f"This {allows}"
        if tactic.threat is None:
            lets = f"This lets {voice.who(position.turn)} attack {self.own} king"
            if 1 < len(tactic.moves) <= _FEW_PLIES:  # the first move is no blow, and alone would puzzle
                return f"{lets}: {voice.line(position, tactic.moves)}."
            return f"{lets}, starting with {voice.move(position, tactic.moves[0])}."
        threat = threatened(after(position, [tactic.moves[0], chess.Move.null()]), tactic.threat, voice)
        if claim.kind is Kind.ALLOWS_ATTACK:
            return f"This allows an attack on {self.own} king: {self.reply} threatens {threat}."
        if claim.lapse is Lapse.WALKS_INTO:
            return f"This walks into {self.reply}, which threatens {threat}."
        return f"This allows {self.reply}, which threatens {threat}."

    def _taken(self, tactic: Tactic) -> str:
        assert tactic.gain is not None
        square, gain = tactic.moves[0].to_square, tactic.gain
        if self.claim.lapse is Lapse.TRADED:
            # A reader counts what the line takes, though a recapture was owed anyway.
            seen = -tally(self.board, (self.move.move, *tactic.moves))
            line = self.voice.line(self.position, tactic.moves[:LONGEST_SPELLED_LINE])
            return f"This gives up {spoils(seen)} after {line}."
        # A pawn that is grabbed elsewhere, later, is no part of the story.
        is_free = not best_capture(after(self.position, tactic.moves[:1]), chess.BB_SQUARES[square])
        is_all = len(gain.won) == 1 and not (gain.lost or gain.promoted or gain.conceded)
        takes = f"{self.reply} wins {'it' if is_free or is_all else spoils(gain)}"
        takes += self._threat(self.position, tactic)
        if self.claim.lapse is Lapse.OFFERED:
            return f"This puts {self.own} {kind_on(self.position, square)} where it can be taken: {takes}."
        return f"This leaves {self.own} {man_on(self.position, square)} to be taken: {takes}."

    def _threat(self, board: chess.Board, tactic: Tactic | None) -> str:
        """What a capture threatens, if that is more than it takes."""
        if tactic is None or (threat := tactic.threat) is None:
            return ""
        if threat.mate_in:
            return ", and threatens mate"
        if threat.worth <= max(1, tactic.worth):
            return ""
        passed = after(board, [tactic.moves[0], chess.Move.null()])
        return f", and threatens {threatened(passed, threat, self.voice)}"

    def _missed(self) -> str:
        claim, tactic = self.claim, self.claim.tactic
        match claim.kind:
            case Kind.MISSES_PERPETUAL:
                return "This misses a draw by perpetual check."
            case Kind.MISSES_STALEMATE:
                return "This misses a draw by stalemate."
            case Kind.MISSES_REPETITION:
                return "This misses a draw by repetition, which was there to claim."
            case Kind.MISSES_RECAPTURE:
                return f"This leaves the {man_on(self.board, claim.better[0].to_square)} untaken."
            case Kind.MISSES_ATTACK:
                return f"This misses a chance to attack {self.their} king."
            case Kind.MISSES_MATE:
                return "This misses a forced mate."
        if claim.kind is Kind.MISSES_CAPTURE or (tactic and tactic.is_outright):
            return (
                f"This misses that {self.their} {man_on(self.board, claim.better[0].to_square)} can be taken."
            )
        return _MISSED_MOTIFS.get(claim.theme or "", "This misses a chance to win material.")

    def _trap(self) -> str:
        if self.claim.trap is None:
            return ""
        (natural, tactic), position = self.claim.trap, after(self.board, self.claim.played[:2])
        taken, name = after(position, [natural]), self.voice.move(position, natural)
        follows = (mating if tactic.mate_in else winning)(taken, tactic, self.voice)
        return f"Answering with {name} runs into {follows}."

    def _lapse(self) -> str:
        claim, move, square = self.claim, self.move.move, self.claim.square
        if claim.lapse is Lapse.IGNORED:
            return self.voice.either(
                self.position.turn,
                "You were already threatening that.",
                "{side} was already threatening that.",
            )
        is_said = claim.lapse is Lapse.WALKS_INTO and claim.kind is Kind.ALLOWS_THREAT
        if claim.lapse not in _CAUSES or square is None or is_said:
            return ""
        return _CAUSES[claim.lapse].format(
            own=self.own,
            their=self.their,
            mover=kind_on(self.board, move.from_square),
            origin=chess.square_name(move.from_square),
            target=chess.square_name(move.to_square),
            square=chess.square_name(square),
            kind=kind_on(self.position, square) if self.position.piece_at(square) else "",
        )

    def _haste(self) -> str:
        if (haste := self.move.haste) is None:
            return ""
        if haste.seconds_left is None:
            return "The move was made in an instant."
        left = "a second" if haste.seconds_left == 1 else f"{haste.seconds_left} seconds"
        return self.voice.either(self.move.color, f"You had {left} left.", f"{{side}} had {left} left.")

    def _rest(self) -> str:
        first, rest = self.claim.better[:1], self.claim.better[1:LONGEST_SPELLED_LINE]
        return f", and this may follow: {self.voice.line(after(self.board, first), rest)}" if rest else ""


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
    if motif and motif.index == 1 and motif.theme not in _UNDRAWN:
        square, color = chess.parse_square(motif.square), "red" if is_harm else "green"
        arrows += [Arrow(square, chess.parse_square(target), color=color) for target in motif.targets]
    if claim.square is not None and not claim.better:
        arrows.append(Arrow(claim.square, claim.square, color="green"))
    return tuple(arrows)
