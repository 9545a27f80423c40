"""Moves as a person types them: one or several, in any notation that the PGN reader knows."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import chess

from app.game.illegal import Illegality, why_not_playable
from app.pgn.notation import MoveError, Notation, likely_notations
from app.pgn.problems import shortened
from app.pgn.tokens import Token, tokenize

LONGEST_TEXT = 5000
_IGNORED = ("number", "nag", "glyph", "result", "comment")
_ENGLISH = Notation("English", ignores_case=True)


@dataclass(frozen=True)
class Typed:
    """The moves up to the first word that is none, each with its token. `problem` is a sentence on that."""

    moves: tuple[chess.Move, ...]
    tokens: tuple[Token, ...]  # those after the moves too
    problem: str = ""
    fault: Illegality | None = None

    def rest(self, text: str, played: int) -> str:
        """What is left of the text once so many moves have been played."""
        return text[self.tokens[played].offset :] if played < len(self.tokens) else ""


def read_typed(board: chess.Board, text: str, earlier: Sequence[str] = ()) -> Typed:
    """`earlier` are moves that the same person typed. They tell whether R is a rook or a king."""
    if len(text) > LONGEST_TEXT:
        return Typed((), (Token("word", text, 0),), "This is too long to be typed moves. Import it instead.")
    tokens = tuple(token for token in tokenize(text) if token.kind not in _IGNORED)
    best = _likeliest(board, tokens or (Token("word", text, 0),), earlier)
    if not best.moves and (squeezed := tuple(tokenize("".join(text.split())))[:2]) != tokens[:2]:
        as_one = _likeliest(board, squeezed, earlier)  # such as "e2 e4"
        if len(as_one.moves) == len(squeezed) == 1:
            return as_one
    return best


def _likeliest(board: chess.Board, tokens: tuple[Token, ...], earlier: Sequence[str]) -> Typed:
    words = [token.text for token in tokens if token.kind == "move"]
    notations = likely_notations([*earlier, *words], chess.Board())
    if (by_themselves := likely_notations(words, chess.Board()))[0].language != _ENGLISH.language:
        notations += [*by_themselves, _ENGLISH]  # "Cd4" may be cxd4 after all
    readings = [_read(board, tokens, notation) for notation in notations]
    return max(readings, key=lambda reading: len(reading.moves))


def _read(start: chess.Board, tokens: tuple[Token, ...], notation: Notation) -> Typed:
    board, typed = start.copy(stack=False), Typed((), tokens)
    for token in tokens:
        word = shortened(token.text)
        try:
            move = notation.moves(board, token.text)[0] if token.kind == "move" else None
        except MoveError as error:
            fault = why_not_playable(board, error.san)
            typed = replace(typed, problem=f"{word} cannot be played: {error}.", fault=fault)
            break
        if not move:
            typed = replace(typed, problem=f"“{word}” is not a move. Type one such as e4, Nf3, O-O or e2e4.")
            break
        board.push(move)
    return replace(typed, moves=tuple(board.move_stack))
