"""What a forcing line really uses, under Lichess's theme names."""

from collections.abc import Iterable, Iterator

import chess
from chess import BB_SQUARES, Board, Move, Square

from app.motifs.evidence import squares_of
from app.motifs.forks import fork_targets
from app.motifs.line import Motif, PlayedLine, motif_on
from app.motifs.material import lead, worth
from app.motifs.mates import name_mate
from app.motifs.rays import alignments
from app.motifs.safety import cheapest, is_loose, is_worth_winning, takers, threatened_loss
from app.motifs.trapped import has_no_escape

MATE_THEMES = {
    "back_rank": "backRankMate",
    "smothered": "smotheredMate",
    "arabian": "arabianMate",
    "hook": "hookMate",
    "anastasia": "anastasiaMate",
    "dovetail": "dovetailMate",
    "boden": "bodenMate",
    "double_bishop": "doubleBishopMate",
}


def line_motifs(board: Board, moves: Iterable[Move | str]) -> list[Motif]:
    """The evidence for each theme of a line, in the order of play.

    As in Lichess's puzzles, `moves[0]` is the mistake (a null move will do), and the solver plays
    `moves[1]`, `moves[3]` and so on. An illegal move raises `ValueError`.
    """
    return motifs_in(PlayedLine(board, moves))


def motifs_in(line: PlayedLine) -> list[Motif]:
    readers = (_mates, _hanging, _forks, _skewers, _discoveries, _pins, _trapped, _sacrifices, _promotions)
    return sorted((motif for read in readers for motif in read(line)), key=lambda motif: motif.index)


def line_themes(board: Board, moves: Iterable[Move | str]) -> set[str]:
    """The themes of `line_motifs`."""
    return {motif.theme for motif in line_motifs(board, moves)}


def _mates(line: PlayedLine) -> Iterator[Motif]:
    if not line.solver_moves:
        return
    index = line.solver_moves[-1]
    board = line.after[index]
    king = board.king(board.turn)
    if king is not None and board.is_checkmate():
        checker = cheapest(board, board.checkers_mask())
        yield line.motif(f"mateIn{min(len(line.solver_moves), 5)}", index, checker, [king], index)
        if pattern := name_mate(board):
            yield line.motif(MATE_THEMES[pattern], index, checker, [king], index)


def _hanging(line: PlayedLine) -> Iterator[Motif]:
    if not line.solver_moves or not line.takes(1):
        return
    board, move = line.before[1], line.moves[1]
    prize = worth(board, move.to_square)
    if prize == 1 or not is_loose(board, move.to_square):
        return
    if (
        line.moves[0].to_square == move.to_square
        and line.takes(0)
        and worth(line.before[0], move.to_square) >= prize
    ):
        return  # a recapture
    if len(line.moves) < 4 or lead(line.after[3], line.solver) >= lead(line.after[1], line.solver):
        yield motif_on(board, "hangingPiece", 1, move.from_square, [move.to_square], 1)


def _forks(line: PlayedLine) -> Iterator[Motif]:
    for index in line.solver_moves[:-1]:
        board, square = line.after[index], line.moves[index].to_square
        if not board.occupied & ~board.kings & BB_SQUARES[square] or threatened_loss(board, square):
            continue
        # A loose piece that can take back is being offered a trade, not forked.
        traders = board.attackers_mask(board.turn, square)
        targets = [
            target
            for target in fork_targets(board, square)
            if worth(board, target) > (worth(board, square) if traders & BB_SQUARES[target] else 1)
        ]
        if len(targets) >= 2:
            yield line.motif("fork", index, square, targets, line.capture_of(targets, index))


def _skewers(line: PlayedLine) -> Iterator[Motif]:
    for index in line.solver_moves[:-1]:
        board, reply, capture = line.after[index], line.moves[index + 1], line.moves[index + 2]
        slider, front, back = capture.from_square, reply.from_square, capture.to_square
        if (
            line.takes(index + 2)
            and reply.to_square != back
            and board.piece_at(back)
            and chess.between(slider, back) & BB_SQUARES[front]
            and worth(board, front) > worth(board, back)
            and is_worth_winning(line.before[index + 2], slider, back)
            and not line.after[index + 2].is_checkmate()
        ):
            yield line.motif("skewer", index, slider, [front, back], index + 2)


def _discoveries(line: PlayedLine) -> Iterator[Motif]:
    for index in line.solver_moves:
        board, move = line.after[index], line.moves[index]
        if line.before[index].is_castling(move):
            continue
        king, checkers = board.king(board.turn), board.checkers_mask()
        uncovered = checkers & ~BB_SQUARES[move.to_square]
        if king is not None and uncovered:
            threatened = board.attacks_mask(move.to_square) & board.occupied_co[board.turn]
            payoff = index if board.is_checkmate() else line.capture_of(squares_of(threatened), index)
            theme = "doubleCheck" if checkers.bit_count() > 1 else "discoveredAttack"
            yield line.motif(theme, index, cheapest(board, uncovered), [king], payoff)
        if index + 2 < len(line.moves) and line.takes(index + 2):
            slider, target = line.moves[index + 2].from_square, line.moves[index + 2].to_square
            if (
                chess.between(slider, target) & BB_SQUARES[move.from_square]
                and move.to_square not in (slider, target)
                and line.moves[index + 1].to_square != target
                and board.piece_at(target)
            ):
                yield line.motif("discoveredAttack", index, slider, [target], index + 2)


def _pins(line: PlayedLine) -> Iterator[Motif]:
    seen = set()
    for index in line.solver_moves:
        board = line.after[index]
        victims = board.occupied_co[board.turn]
        for pin in alignments(board, board.occupied_co[line.solver]):
            pinner, pinned, king = pin
            is_absolute = victims & board.kings & BB_SQUARES[king] and victims & BB_SQUARES[pinned]
            if is_absolute and pin not in seen and _pin_tells(board, pinner, pinned):
                seen.add(pin)
                payoff = index if board.is_checkmate() else line.capture_of([pinned], index)
                yield line.motif("pin", index, pinner, [pinned, king], payoff)


def _pin_tells(board: Board, pinner: Square, pinned: Square) -> bool:
    """Does the pin stop a capture or an escape?"""
    off_the_line = chess.BB_ALL & ~chess.ray(pinner, pinned)
    spared = board.attacks_mask(pinned) & board.occupied_co[not board.turn] & off_the_line
    if any(is_worth_winning(board, pinned, square) for square in chess.scan_forward(spared)):
        return True
    if worth(board, pinned) > worth(board, pinner):
        return True
    return (
        is_loose(board, pinned)
        and not board.attacks_mask(pinned) & BB_SQUARES[pinner]
        and any(board.generate_pseudo_legal_moves(BB_SQUARES[pinned], off_the_line))
    )


def _trapped(line: PlayedLine) -> Iterator[Motif]:
    for index in line.solver_moves[:-1]:
        board, reply, capture = line.after[index], line.moves[index + 1], line.moves[index + 2]
        square = reply.from_square if reply.to_square == capture.to_square else capture.to_square
        if (
            line.takes(index + 2)
            and board.occupied & ~board.pawns & ~board.kings & BB_SQUARES[square]
            and not board.is_check()
            and has_no_escape(board, square)
        ):
            attacker = cheapest(board, takers(board, line.solver, square))
            yield line.motif("trappedPiece", index, attacker, [square], index + 2)


def _sacrifices(line: PlayedLine) -> Iterator[Motif]:
    """The first piece given up that leaves the solver two pawns down, even after the next move."""
    if any(move.promotion for move in line.moves[2::2]):
        return  # the other side's new queen is nobody's sacrifice
    for index in line.solver_moves[:-1]:
        given_up = lead(line.after[0], line.solver) - lead(line.after[index + 2], line.solver)
        if given_up >= 2 and line.takes(index + 1):
            yield line.motif("sacrifice", index, line.moves[index + 1].to_square, [], None)
            return


def _promotions(line: PlayedLine) -> Iterator[Motif]:
    for index in line.solver_moves:
        if line.moves[index].promotion:
            yield line.motif("promotion", index, line.moves[index].to_square, [], index)
