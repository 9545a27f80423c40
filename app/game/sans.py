"""The SAN of the moves in a tree. It is slow to work out, and never changes, so it is remembered."""

from weakref import WeakKeyDictionary

from chess.pgn import ChildNode

_sans: WeakKeyDictionary[ChildNode, str] = WeakKeyDictionary()
note_san = _sans.__setitem__  # for whoever has the position at hand


def san_of(node: ChildNode) -> str:
    """Works out those of the line that follows too, as they will be wanted next."""
    if (san := _sans.get(node)) is not None:
        return san
    board = node.parent.board()
    for step in (node, *node.mainline()):
        if step in _sans:
            break
        _sans[step] = board.san_and_push(step.move)
    return _sans[node]
