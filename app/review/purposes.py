"""What a move does: about the harm that another move allows, or in its own right."""

from collections.abc import Iterator

import chess
from chess import BB_SQUARES, Board, Move

from app.core.positions import after, is_recapture, relative_rank
from app.motifs.checks import mating_squares
from app.motifs.development import minor_pieces_at_home
from app.motifs.endings import has_opposition, is_pawn_ending, passed_pawns
from app.motifs.material import worth
from app.motifs.rays import alignments
from app.motifs.safety import capture_gain, takers, threatened_loss
from app.review.claims import LONGEST_COUNTED_MATE, Aim, Claim, Feature, Kind, Lapse, Purpose, Tactic
from app.review.evaluation import Evaluation
from app.review.gains import threat_of
from app.review.lapses import victims
from app.review.phases import Phase, phase_of
from app.review.probes import PASS
from app.review.terms import king_zone, reach

_MORE_SQUARES = 3
_PLAYABLE = 30  # win%
_SLIGHT = (Aim.SUPPORTS, Aim.ACTIVATES, Aim.FREES, Aim.TAKES_FILE, Aim.JOINS_ATTACK)
_CURES = {
    Feature.DEVELOPMENT: Aim.DEVELOPS,
    Feature.PAWN_PUSH: Aim.PUSHES_PASSER,
    Feature.KING_ACTIVITY: Aim.CENTRALISES_KING,
    Feature.OPPOSITION: Aim.TAKES_OPPOSITION,
}


def better_purpose(board: Board, claim: Claim, before: Evaluation, gain: Tactic | None) -> Purpose | None:
    """What the better move does. `gain` is what it wins by force."""
    better, threat = claim.better[0], threat_of(board, before)
    harm = None if claim.is_missed_chance else claim.tactic
    if gain and claim.kind is not Kind.MISSES_ATTACK and (gain.mate_in or gain.worth > 1 or not harm):
        is_taking_back = gain.is_outright and is_recapture(board, better)
        return Purpose(Aim.RECAPTURES if is_taking_back else Aim.WINS, better.to_square, gain)
    if harm and (remedy := next(_remedies(board, claim, harm), None)):
        return remedy
    # What the move played does as well is not what makes this one better.
    move, purposes = claim.played[0], list(_purposes(board, better))
    shared = {(each.aim, each.square) for each in _purposes(board, move)}
    own = [each for each in purposes if (each.aim, each.square) not in shared]
    wanted = _CURES.get(claim.change.feature) if claim.change else None
    if cure := next((each for each in own if each.aim is wanted), None):
        return cure
    is_urgent = own and own[0].aim in (Aim.RECAPTURES, Aim.TAKES, Aim.STOPS_MATE, Aim.GUARDS)
    if threat and (threat.mate_in or not is_urgent):
        return Purpose(Aim.THREATENS, better.to_square, threat)
    if board.is_capture(better) and better.to_square == move.to_square:
        return Purpose(Aim.TAKES_OTHERWISE, better.from_square)
    if own and own[0].aim not in _SLIGHT:
        return own[0]
    is_hung = claim.lapse in (Lapse.OFFERED, Lapse.TRADED) and better.from_square != move.from_square
    if is_hung and not threatened_loss(after(board, [better]), move.from_square):
        return Purpose(Aim.KEEPS_SAFE, move.from_square)
    if not own and purposes[:1] and purposes[0].aim is Aim.RESCUES:
        return Purpose(Aim.RETREATS_BETTER, better.from_square)
    return (
        (_against(board, claim, harm, before) if harm else None)
        or next(iter(own), None)
        or _preparation(board, before)
    )


def _against(board: Board, claim: Claim, harm: Tactic, before: Evaluation) -> Purpose | None:
    """How the opponent's reply fares against the better move."""
    better, is_unguarded = claim.better[0], claim.lapse is Lapse.UNGUARDED
    if is_unguarded and claim.square is not None and better.from_square != claim.played[0].from_square:
        return Purpose(Aim.KEEPS_GUARD, claim.square)
    probe = before.probes.get((better, harm.moves[0]))
    if not (probe and probe.line) or probe.chances < max(_PLAYABLE, before.chances):
        return None
    position, answer = after(board, (better, harm.moves[0])), probe.line[0]
    is_telling = position.is_capture(answer) or position.gives_check(answer)
    return Purpose(Aim.ANSWERS, better.to_square, Tactic((answer,))) if is_telling else None


def _preparation(board: Board, before: Evaluation) -> Purpose | None:
    """The line goes on with a move that was not possible before, or not safe."""
    better, position = before.line[0], after(board, [before.line[0], PASS])
    for move in () if board.gives_check(better) else before.line[2:7:2]:
        if position.is_legal(move) and not threatened_loss(after(position, [move]), move.to_square):
            was_there = board.is_legal(move) and not threatened_loss(after(board, [move]), move.to_square)
            was_near = move.from_square == better.to_square and board.is_legal(
                Move(better.from_square, move.to_square)
            )
            if not (was_there or was_near):
                return Purpose(Aim.PREPARES, move.to_square, Tactic((move,)))
    return None


def _remedies(board: Board, claim: Claim, harm: Tactic) -> Iterator[Purpose]:
    move, better, reply = claim.played[0], claim.better[0], harm.moves[0]
    position, color = after(board, [better]), board.turn
    men = [move.from_square if man == move.to_square else man for man in victims(after(board, [move]), harm)]
    if better.to_square == reply.from_square:
        yield Purpose(Aim.REMOVES, reply.from_square)
    if board.is_castling(better) or board.is_capture(better) or reply.to_square == move.to_square:
        return
    was_at_risk = claim.lapse is not Lapse.WALKS_INTO and not board.is_check()
    flees = better.from_square in men and was_at_risk and not threatened_loss(position, better.to_square)
    if flees and better.from_square != board.king(color):
        yield Purpose(Aim.RESCUES, better.from_square)
    if chess.between(reply.from_square, reply.to_square) & BB_SQUARES[better.to_square]:
        yield Purpose(Aim.BLOCKS, reply.from_square)
    newly = position.attacks_mask(better.to_square) & ~board.attacks_mask(better.from_square)
    if (
        newly & BB_SQUARES[reply.to_square]
        and better.from_square != reply.to_square
        and position.is_legal(reply)
    ):
        answered = after(position, [reply])
        if takers(answered, color, reply.to_square) & BB_SQUARES[better.to_square]:
            yield Purpose(Aim.GUARDS, reply.to_square)
    if harm.motif and harm.motif.theme in ("trappedPiece", "backRankMate", "smotheredMate") and men:
        exits = board.attacks_mask(men[0])
        if exits & BB_SQUARES[better.from_square]:
            yield Purpose(Aim.MAKES_ROOM, men[0])
    was_check = after(board, [move]).gives_check(reply) and better.from_square == board.king(color)
    if was_check and position.is_legal(reply) and not position.gives_check(reply):
        yield Purpose(Aim.AVOIDS_CHECK, better.from_square)
    if flees and (harm.mate_in or 0) <= LONGEST_COUNTED_MATE:
        yield Purpose(Aim.RESCUES, better.from_square)


def purpose_of(board: Board, move: Move) -> Purpose | None:
    """The first thing that anyone can see a move do. It takes no search, and claims no result."""
    return next(_purposes(board, move), None)


def _purposes(board: Board, move: Move) -> Iterator[Purpose]:
    position = after(board, [move])
    finders = (_forcing, _defensive, _aggressive, _quiet)
    return (Purpose(*found) for find in finders for found in find(board, move, position))


_Found = Iterator[tuple[Aim, chess.Square]]


def _forcing(board: Board, move: Move, position: Board) -> _Found:
    square = move.to_square
    if move.promotion:
        yield Aim.PROMOTES, square
    if is_recapture(board, move):
        yield Aim.RECAPTURES, square
    if board.is_en_passant(move):
        yield Aim.TAKES, square ^ 8
    elif board.color_at(square) == position.turn:
        is_even = worth(board, square) == worth(board, move.from_square)
        is_trade = is_even and capture_gain(board, move.from_square, square) == 0
        yield Aim.TRADES if is_trade else Aim.TAKES, square
    if board.is_check():
        yield Aim.LEAVES_CHECK, board.king(board.turn) or 0
    if board.is_castling(move):
        yield Aim.CASTLES, square


def _defensive(board: Board, move: Move, position: Board) -> _Found:
    color = board.turn
    if mating_squares(board, not color) and not (position.is_check() or mating_squares(position, not color)):
        yield Aim.STOPS_MATE, move.to_square
    men = chess.scan_forward(board.occupied_co[color] & ~board.kings)
    for square in sorted(men, key=lambda square: -worth(board, square)):
        now = move.to_square if square == move.from_square else square
        if threatened_loss(board, square) and not threatened_loss(position, now):
            yield Aim.RESCUES if square == move.from_square else Aim.GUARDS, square
        if (
            square == now
            and worth(board, square) > 1
            and board.is_pinned(color, square)
            and not position.is_pinned(color, square)
        ):
            yield Aim.UNPINS, square


def _aggressive(board: Board, move: Move, position: Board) -> _Found:
    if position.is_check():
        yield Aim.CHECKS, move.to_square
    if threatened_loss(position, move.to_square):
        return
    hit = position.attacks_mask(move.to_square) & position.occupied_co[position.turn] & ~position.kings
    for square in sorted(chess.scan_forward(hit), key=lambda square: -worth(board, square)):
        is_its_like = board.piece_type_at(square) == board.piece_type_at(move.from_square)
        if is_its_like and worth(board, square) > 1:
            yield Aim.OFFERS_TRADE, square
        elif not is_its_like and threatened_loss(position, square) > threatened_loss(board, square):
            yield Aim.ATTACKS, square
    for _, pinned, behind in alignments(position, BB_SQUARES[move.to_square]):
        is_dearer = worth(position, behind) > max(worth(position, pinned), worth(position, move.to_square))
        if (
            hit & ~position.pawns & BB_SQUARES[pinned]
            and position.color_at(behind) == position.turn
            and is_dearer
        ):
            yield Aim.PINS, pinned


def _quiet(board: Board, move: Move, position: Board) -> _Found:
    color, origin, square = board.turn, move.from_square, move.to_square
    kind, attacks = board.piece_type_at(origin), position.attacks_mask(square)
    if minor_pieces_at_home(board) & BB_SQUARES[origin]:
        yield Aim.DEVELOPS, origin
    if kind == chess.PAWN:
        yield from _of_a_pawn(board, move, position)
    elif kind == chess.KING:
        if is_pawn_ending(board) and has_opposition(position, color):
            yield Aim.TAKES_OPPOSITION, square
        if phase_of(board) is Phase.ENDGAME and _from_centre(square) < _from_centre(origin):
            yield Aim.CENTRALISES_KING, square
    else:
        file = chess.BB_FILES[chess.square_file(square)]
        if kind == chess.ROOK and not file & (board.pieces_mask(chess.PAWN, color) | BB_SQUARES[origin]):
            yield Aim.TAKES_FILE, square
        zone = king_zone(board, not color)
        if attacks & zone and not board.attacks_mask(origin) & zone and phase_of(board) is not Phase.ENDGAME:
            yield Aim.JOINS_ATTACK, origin
        if reach(position, square) >= reach(board, origin) + _MORE_SQUARES:
            yield Aim.ACTIVATES, origin
    helped = attacks & ~board.attacks_mask(origin) & position.occupied_co[color] & ~position.kings
    yield from ((Aim.SUPPORTS, man) for man in chess.scan_forward(helped) if takers(position, not color, man))


def _of_a_pawn(board: Board, move: Move, position: Board) -> _Found:
    color, square = board.turn, move.to_square
    if move.from_square in passed_pawns(board, color) and relative_rank(square, color) > 2:
        yield Aim.PUSHES_PASSER, square
    for target in chess.scan_forward(
        position.attacks_mask(square) & board.pieces_mask(chess.PAWN, not color)
    ):
        yield Aim.CHALLENGES, target
    if chess.BB_CENTER & BB_SQUARES[square]:
        yield Aim.TAKES_CENTRE, square
    for bishop in board.pieces(chess.BISHOP, color):
        if reach(position, bishop) >= reach(board, bishop) + 2:
            yield Aim.FREES, bishop


def _from_centre(square: chess.Square) -> int:
    return min(chess.square_manhattan_distance(square, centre) for centre in chess.SquareSet(chess.BB_CENTER))
