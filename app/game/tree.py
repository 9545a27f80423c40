"""A game with variations, and the move in it that is shown."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import islice

import chess
from chess.pgn import ChildNode, Comment, Game, GameNode

from app.game.cursor import Cursor
from app.game.mending import mended

# A move has at most one of these.
MOVE_MARKS = {3: "!!", 1: "!", 5: "!?", 6: "?!", 2: "?", 4: "??"}
# And at most one of these, on the position after it.
SIGNS = {18: "+−", 16: "±", 14: "⩲", 10: "=", 15: "⩱", 17: "∓", 19: "−+", 13: "∞", 44: "=∞"}
# What exports from Chessable put around brackets, moves and diagrams.
_MARKUP = re.compile(
    r"@@StartFEN@@[^@]*+@@EndFEN@@ ?|@@(?:Start[A-Z]\w*|End[A-Z]\w*|[A-Z]\w*(?:Start|End))@@"
)
_BRACKETS = {"@@StartBracket@@": "(", "@@EndBracket@@": ")"}
_COMMAND = re.compile(r"\s*\[%[^\[\]]*+\]")
_REVIEW_COMMAND = re.compile(r"\s*\[%review\s+\w+\]")  # it ends each comment that a review wrote
_MOST_MOVES_DRAWN = 1000


def comment_text(comments: Iterable[str]) -> str:
    """The words of PGN comments, without the clocks, arrows and other commands that they also carry."""
    return " ".join(filter(None, map(_words, comments)))


@lru_cache(maxsize=4096)  # the whole tree is laid out again after each change
def _words(comment: str) -> str:
    plain = _MARKUP.sub(lambda mark: _BRACKETS.get(mark[0], ""), comment) if "@@" in comment else comment
    return _COMMAND.sub("", plain).strip()


class MoveTree(Cursor):
    """Changes `game` in place. `node` is the shown move, and `line` runs through it to its end."""

    def __init__(self, game: Game | None = None, path: Sequence[int] = ()) -> None:
        """`path` is followed as far as it exists."""
        self.game = game or Game()
        super().__init__(self.game.board())
        self._given_end, self._given_result = self.game.end(), self.game.headers.get("Result", "*")
        self.is_large = next(islice(_all_moves(self.game), _MOST_MOVES_DRAWN, None), None) is not None
        node: GameNode = self.game
        for index in path:
            if not 0 <= index < len(node.variations):
                break
            node = node.variations[index]
        self.go_to(node)

    @property
    def path(self) -> list[int]:
        """Which variation was taken at each move on the way here; 0 is the main one."""
        return [node.parent.variations.index(node) for node in _ancestry(self.node)][::-1]

    # Moving about

    def go_to(self, node: GameNode) -> None:
        self.node = node
        self._nodes: list[GameNode] = [self.game, *list(_ancestry(node))[::-1]]
        ply = len(self._nodes) - 1
        self._nodes += node.mainline()
        self.set_line([step.move for step in self.nodes], ply)

    @property
    def nodes(self) -> list[ChildNode]:
        """Those of `line`."""
        return [node for node in self._nodes if isinstance(node, ChildNode)]

    def seek(self, ply: int) -> None:
        self.go_to(self._nodes[max(0, min(ply, len(self.line)))])

    def switch_line(self, step: int) -> bool:
        """To an alternative of the shown move, or else of the next one. Says whether there was any."""
        for move in (self.node, self.node.next()):
            if isinstance(move, ChildNode) and len(choices := move.parent.variations) > 1:
                self.go_to(choices[(choices.index(move) + step) % len(choices)])
                return True
        return False

    # Changing the moves

    def play(self, *moves: chess.Move) -> bool:
        """Follow moves that the tree has, add the others, and say whether any was added.

        An illegal move raises `ValueError`, and changes nothing.
        """
        trial = self.board.copy(stack=False)
        legal = [trial.push_uci(move.uci()) for move in moves]
        node, added = self._past_the_end() if legal else self.node, False
        for move in legal:
            added = added or move not in node
            node = node[move] if move in node else node.add_variation(move)
        self.go_to(node)
        self._settle_result()
        return added

    def _past_the_end(self) -> GameNode:
        """Where to play on from. A finished game gets no longer: a variation repeats its last move."""
        node = self.node
        is_end = node is self._given_end and self._given_result != "*" and not node.variations
        return _twin(node) if is_end and isinstance(node, ChildNode) else node

    def restore_main_line(self, moves: Sequence[chess.Move]) -> None:
        """Make these moves the whole main line. All others stay, as variations."""
        node: GameNode = self.game
        for move in moves:
            node = node[move] if move in node else node.add_variation(move)
            node.parent.promote_to_main(node)
        if isinstance(node, ChildNode) and node.variations:
            for index, child in enumerate(node.variations):
                _graft(child, _twin(node), index)
            node.variations.clear()
        self.go_to(self.node if _is_attached(self.node) else node)

    def promote(self) -> None:
        """Move the line that the shown move is in one place up."""
        branch = next((node for node in _ancestry(self.node) if node.starts_variation()), None)
        if branch is not None:
            branch.parent.promote(branch)
            self._settle_result()

    def make_main_line(self) -> None:
        for node in _ancestry(self.node):
            node.parent.promote_to_main(node)
        self._settle_result()

    def delete(self) -> Callable[[], None]:
        """Remove the shown move with all that follows it. Returns the function that brings them back."""
        node = self.node
        if not isinstance(node, ChildNode):
            raise ValueError("The starting position cannot be deleted.")
        places = [(step, step.parent.variations.index(step)) for step in _ancestry(node)]
        node.parent.remove_variation(node)
        self.go_to(node.parent)
        self._settle_result()

        def restore() -> None:
            # The moves that led here may have been deleted since, too, and any of them played again.
            place: GameNode = self.game
            for step, index in reversed(places):
                place = _graft(step, place, index)
            self.go_to(place)
            self._settle_result()

        return restore

    def mend(self, moves: Sequence[chess.Move], replaced: int) -> tuple[ChildNode | None, Callable[[], None]]:
        """Put legal moves in the place of so many from the shown one on, and keep what can still follow.

        Gives the first move of the old line that cannot, and the function that undoes it all. If anything
        does not fit, the old line stays as a variation.
        """
        old, given_end = self.node, self._given_end
        if not isinstance(old, ChildNode):
            raise ValueError("The starting position is no move.")
        place, was_main = old.parent.variations.index(old), old.is_mainline()
        new, misfit, is_whole = mended(old, moves, replaced)
        old.parent.variations.remove(new)
        old.parent.variations[place : place + is_whole] = [new]
        if was_main and not misfit and given_end is not self.game:
            self._given_end = self.game.end()
        self.go_to(new.end() if misfit else [new, *new.mainline()][len(moves) - 1])
        self._settle_result()

        def undo() -> None:
            others = [node for node in old.parent.variations if node not in (old, new)]
            old.parent.variations[:] = [*others[:place], old, *others[place:]]
            self._given_end = given_end
            self.go_to(old if _is_attached(old) else self.game)
            self._settle_result()

        return misfit, undo

    def state_result(self, score: str) -> None:
        """Of the main line as it is now. A mate or a stalemate overrules it."""
        self._given_end, self._given_result = self.game.end(), score
        self._settle_result()

    def _settle_result(self) -> None:
        """Keep the Result tag true of the main line. A resignation stands while its last move does."""
        end = self.game.end()
        board = self.board if end is self.node else end.board()
        if not any(board.legal_moves):
            result = board.result()
        else:
            result = self._given_result if self._given_end in (self.game, *self.game.mainline()) else "*"
        self.game.headers["Result"] = result

    # Annotating the shown move

    @property
    def comment(self) -> str:
        return comment_text(self.node.comments)

    def set_comment(self, text: str) -> None:
        """Replace the words, and keep the move's clock, evaluation, arrows and other commands."""
        kept = Comment.from_pgn(" ".join(self.node.comments), turn=self.board.turn)
        foreign = "".join(_COMMAND.findall(_REVIEW_COMMAND.sub("", kept.text)))
        words = text.strip().replace("{", "(").replace("}", ")")  # PGN cannot escape a brace
        kept.text = (words + foreign).strip()
        self.node.comments = list(filter(None, [kept.pgn()]))

    def nag_among(self, group: Collection[int]) -> int | None:
        """`group` is `MOVE_MARKS` or `SIGNS`."""
        return min(self.node.nags.intersection(group), default=None)

    def set_nag(self, group: Collection[int], nag: int | None) -> None:
        """In place of any other of its group, or none."""
        self.node.nags = self.node.nags.difference(group) | ({nag} if nag else set())


def _twin(node: ChildNode) -> ChildNode:
    twins = (other for other in node.parent.variations if other.move == node.move and other is not node)
    return next(twins, None) or node.parent.add_variation(node.move)


def _is_attached(node: GameNode) -> bool:
    return all(step in step.parent.variations for step in _ancestry(node))


def _all_moves(game: Game) -> Iterator[ChildNode]:
    waiting = list(game.variations)
    while waiting:
        yield (node := waiting.pop())
        waiting += node.variations


def _graft(node: ChildNode, parent: GameNode, index: int) -> ChildNode:
    """Put a move back under `parent`. If that has the move already, the two become one."""
    if not parent.has_variation(node.move):
        if node.parent is parent:
            parent.variations.insert(index, node)
        else:
            parent.add_variation(node.move)
    twin = parent.variation(node.move)
    if twin is not node:
        twin.nags = twin.nags or node.nags
        twin.comments += [comment for comment in node.comments if comment not in twin.comments]
        for place, child in enumerate(node.variations):
            _graft(child, twin, place)
    return twin


def _ancestry(node: GameNode) -> Iterator[ChildNode]:
    """The moves that lead to a node, from the last to the first."""
    while isinstance(node, ChildNode):
        yield node
        node = node.parent


def holds_all_of(game: chess.pgn.Game, other: chess.pgn.Game) -> bool:
    """Whether it has the other's start, and every one of its moves, marks and comments."""
    waiting: list[tuple[chess.pgn.GameNode, chess.pgn.GameNode]] = [(game, other)]
    for node, twin in waiting:
        if not (twin.nags <= node.nags and comment_text(twin.comments) in comment_text(node.comments)):
            return False
        if not all(node.has_variation(child.move) for child in twin.variations):
            return False
        waiting += [(node.variation(child.move), child) for child in twin.variations]
    return game.board() == other.board()
