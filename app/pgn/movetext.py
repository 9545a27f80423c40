"""Playing a game's tokens into a python-chess game tree."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

import chess
import chess.pgn

from app.game.sans import note_san
from app.pgn.notation import MoveError, Notation, push_written
from app.pgn.problems import quoted, shortened
from app.pgn.tokens import Token, comment_of, nag_of, result_of, tokenize

MAX_DEPTH = 100
TOKENS_A_STEP = 200
_MAX_NAG = 255
_LOOKAHEAD = 600  # tokens: enough to tell two readings apart, and a bound on the work
_LONGEST_MOVE = 9  # characters; a longer word is prose, not a misspelt move
_MOVE_LIKE = re.compile(r"[^\W\d_]\d|\d[^\W\d_]|^[O0]-")


class Fault(NamedTuple):
    cause: str
    offset: int
    move: str = ""


@dataclass
class _Line:
    """The main line, or an open variation."""

    node: chess.pgn.GameNode
    numbering: int | None
    """How far the written move numbers run ahead of the position's, once that is known."""
    is_variation: bool = False
    length: int = 0
    is_stopped: bool = False
    number: Token | None = None
    """The move number that waits for its move."""
    prose: list[Token] = field(default_factory=list)
    comments: list[str] = field(default_factory=list)
    nags: set[int] = field(default_factory=set)


class MovetextReader:
    """Reads `tokens` from `start`. A line ends at its first bad move, and the other lines go on."""

    def __init__(self, tokens: list[Token], start: chess.Board, notation: Notation) -> None:
        self.game = chess.pgn.Game()
        self.faults: list[Fault] = []
        self.moves: list[chess.Move] = []
        """Every move that was read, variations included."""
        self.result: str | None = None
        self.notation = notation
        self.board = start.copy()
        """In the end, the last position of the main line."""
        self._tokens = tokens
        self._skipped_depth = 0
        # A game from a FEN may number its moves as it likes; its first number sets the count.
        self._lines = [_Line(self.game, 0 if start.board_fen() == chess.STARTING_BOARD_FEN else None)]

    def steps(self) -> Iterator[float]:
        """Do the reading, yielding the share done now and then."""
        for index, token in enumerate(self._tokens):
            self._read(index, token)
            if index % TOKENS_A_STEP == 0:
                yield index / len(self._tokens)
        self._finish()

    def _read(self, index: int, token: Token) -> None:
        line = self._lines[-1]
        if token.kind == "result":
            if not line.is_variation or index == len(self._tokens) - 1:
                self.result = result_of(token.text)
        elif self._skipped_depth:
            self._skipped_depth += (token.kind == "open") - (token.kind == "close")
        elif token.kind == "open":
            self._open(line, token)
        elif token.kind == "close":
            self._close(line, token)
        elif line.is_stopped:
            return
        elif token.kind == "move":
            self._move(line, token, index)
        elif token.kind == "word":
            self._word(line, token)
        elif token.kind == "number":
            if token.text[0].isdigit():
                line.number = token
        elif token.kind in ("nag", "glyph"):
            self._nag(line, token)
        else:
            self._comment(line, token)

    def _move(self, line: _Line, token: Token, index: int) -> None:
        if line.prose and not self._resumes_after_prose(line, index):
            line.prose.append(token)
            line.number = None
            return
        self._report_prose(line)
        try:
            self._check_number(line, token)
            move, *others = self.notation.moves(self.board, token.text)
        except MoveError as error:
            self._stop(line, token, str(error))
            return
        if index and self._tokens[index - 1].text == "N" and self._is_legal(f"N{token.text}"):
            self._fault(f"the N before it was read as “novelty”, but could mean N{token.text}.", token)
        if others:
            move = self._choose([move, *others], token, index)
        line.node = node = line.node.add_variation(move, starting_comment=line.comments, nags=line.nags)
        line.comments, line.nags, line.number = [], set(), None
        line.length += 1
        note_san(node, push_written(self.board, move, token.text))
        self.moves.append(move)

    def _is_legal(self, text: str) -> bool:
        try:
            return bool(self.board.parse_san(text))
        except ValueError:
            return False

    def _check_number(self, line: _Line, token: Token) -> None:
        """A number out of step is the only sign of a lost pair of moves, when the rest stays legal."""
        if line.number is None:
            return
        written = _value(line.number)
        shift = written - self.board.fullmove_number
        if line.numbering is not None and shift != line.numbering:
            if not self.moves and written > 1:
                raise MoveError(f"the moves begin at number {written}, but no FEN tag gives that position")
            self._fault(f"it is numbered {written}, so moves may be missing or repeated.", token)
        line.numbering = shift

    def _resumes_after_prose(self, line: _Line, index: int) -> bool:
        """Prose may mention moves. The game goes on only where a move number vouches for one."""
        expected = self.board.fullmove_number + (line.numbering or 0)
        if line.number:
            is_black = line.number.text.count(".") > 1 or "…" in line.number.text
            return _value(line.number) == expected and is_black == (self.board.turn == chess.BLACK)
        following = self._tokens[index + 1 : index + 2]
        return any(
            token.kind == "result"
            or (token.kind == "number" and self.board.turn == chess.BLACK and _value(token) == expected + 1)
            for token in following
        )

    def _choose(self, moves: list[chess.Move], token: Token, index: int) -> chess.Move:
        """Of two legal meanings, the one with which the game goes on longer."""
        lengths = [self._playable_after(move, index) for move in moves]
        best = moves[lengths.index(max(lengths))]
        if lengths.count(max(lengths)) > 1:
            options = " or ".join(map(self.board.san, moves))
            self._fault(f"it is ambiguous, and could be {options}. It was read as the first.", token)
        return best

    def _playable_after(self, move: chess.Move, index: int) -> int:
        board = self.board.copy(stack=False)
        board.push(move)
        depth = 0
        for token in self._tokens[index + 1 : index + _LOOKAHEAD]:
            depth += (token.kind == "open") - (token.kind == "close")
            if depth < 0:
                break
            if token.kind == "move" and not depth:
                try:
                    board.push(self.notation.moves(board, token.text)[0])
                except MoveError:
                    break
        return len(board.move_stack)

    def _word(self, line: _Line, token: Token) -> None:
        if not line.prose and len(token.text) <= _LONGEST_MOVE and _MOVE_LIKE.search(token.text):
            self._stop(line, token, "it is not a move in algebraic notation")
            return
        if line.number and not line.prose:
            line.prose.append(line.number)
        line.prose.append(token)
        line.number = None

    def _nag(self, line: _Line, token: Token) -> None:
        if line.prose:
            line.prose.append(token)
        elif (nag := nag_of(token)) > _MAX_NAG:
            self.faults.append(Fault(f"{token.text} is no annotation, and was skipped.", token.offset))
        else:
            (line.node.nags if line.length else line.nags).add(nag)

    def _comment(self, line: _Line, token: Token) -> None:
        comment = comment_of(token)
        if token.kind == "broken_comment":
            self._fault_here(f"the comment {quoted(token.text)} lacks its closing brace.", token)
        elif token.kind == "line_comment" and _is_all_moves(comment):
            self._fault_here(f"a semicolon starts a comment, so {quoted(comment)} was not played.", token)
        if comment:
            (line.comments if line.is_variation and not line.length else line.node.comments).append(comment)

    def _open(self, line: _Line, token: Token) -> None:
        if line.is_stopped or line.prose:
            self._skipped_depth = 1
        elif len(self._lines) > MAX_DEPTH:
            self._fault_here(f"variations nested more than {MAX_DEPTH} deep were skipped.", token)
            self._skipped_depth = 1
        elif not line.length or line.node.parent is None:
            self._fault_here("a variation that follows no move was skipped.", token)
            self._skipped_depth = 1
        else:
            self.board.pop()
            self._lines.append(_Line(line.node.parent, line.numbering, is_variation=True))

    def _close(self, line: _Line, token: Token) -> None:
        if line.is_variation:
            self._leave_variation()
        elif not line.is_stopped and not line.prose:
            self._fault_here("a “)” that closes no variation was skipped.", token)

    def _leave_variation(self) -> None:
        self._report_prose(self._lines[-1])
        variation = self._lines.pop()
        for _ in range(variation.length):
            self.board.pop()
        node = self._lines[-1].node
        assert node.move is not None
        self.board.push(node.move)
        # Brackets around a comment or a sign alone, as in `(=)`, are about the move before them.
        if variation.comments or variation.nags:
            node.comments.extend(variation.comments)
            node.nags.update(variation.nags)

    def _finish(self) -> None:
        is_open = len(self._lines) > 1 or (self._skipped_depth and not self._lines[0].is_stopped)
        while len(self._lines) > 1:
            self._leave_variation()
        self._report_prose(self._lines[0])
        self.game.nags.update(self._lines[0].nags)
        if is_open:
            self._fault_here("a variation lacks its closing “)”.", self._tokens[-1])

    def _report_prose(self, line: _Line) -> None:
        if line.prose:
            words = " ".join(token.text for token in line.prose[:20])
            self._fault_here(
                f"{quoted(words)} is not a move or a {{comment}}, and was skipped.", line.prose[0]
            )
            line.prose = []

    def _stop(self, line: _Line, token: Token, cause: str) -> None:
        line.is_stopped = True
        self._fault(f"{cause}. The {'variation' if line.is_variation else 'game'} is read up to here.", token)

    def _fault(self, cause: str, token: Token) -> None:
        """A fault in the move `token`."""
        self.faults.append(Fault(cause, token.offset, f"{self._move_number()} {shortened(token.text)}"))

    def _fault_here(self, cause: str, token: Token) -> None:
        """A fault between moves, which is placed by the move before it."""
        label = ""
        if self.board.move_stack:
            move = self.board.pop()
            label = f"{self._move_number()} {self.board.san(move)}"
            self.board.push(move)
        self.faults.append(Fault(cause, token.offset, label))

    def _move_number(self) -> str:
        return f"{self.board.fullmove_number}{'.' if self.board.turn == chess.WHITE else '...'}"


def _value(number: Token) -> int:
    return int("0" + "".join(filter(str.isdecimal, number.text)))


def _is_all_moves(text: str) -> bool:
    kinds = [token.kind for token in islice(tokenize(text.replace(";", " ")), 12)]
    return kinds[:2] == ["number", "move"] and "word" not in kinds
