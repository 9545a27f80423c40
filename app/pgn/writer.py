"""Writing a game in PGN's export format.

python-chess's exporter plays every move again and cannot pause, which a tree of 20,000 variations needs.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, pairwise

import chess
import chess.pgn
from chess.pgn import ChildNode

from app.core.slices import in_slices
from app.game.dates import as_pgn_date
from app.game.sans import san_of
from app.pgn.syntax import COMMENT_BREAK, LONGEST_LINE
from app.pgn.tokens import result_of

_DATES = ("Date", "UTCDate", "EventDate", "EndDate")
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f\x85\u2028\u2029\ud800-\udfff]")
# A comment has no way to escape a brace.
_BRACES = str.maketrans("{}", "()")
_ESCAPES = str.maketrans({"\\": "\\\\", '"': '\\"'})
_BREAK = re.compile(rf"(\n)|{COMMENT_BREAK}")


def write_pgn(game: chess.pgn.Game) -> str:
    """The game with its seven standard tags, variations and annotations, and an empty line after it.

    Games can be joined as they are. `game` is not changed.
    """
    return "".join(_lines(game))


async def write_pgn_in_slices(game: chess.pgn.Game) -> str:
    """`write_pgn` that leaves the page responsive. Cancel it if the game changes."""
    return "".join([line async for line, _ in in_slices(_lines(game))])


def write_tags(tags: Mapping[str, str]) -> str:
    """One line for each, as they are."""
    return "".join(
        f'[{name} "{_CONTROL.sub(" ", value).translate(_ESCAPES)}"]\n' for name, value in tags.items()
    )


def _lines(game: chess.pgn.Game) -> Iterator[str]:
    tags = _tags(game)
    yield write_tags(tags) + "\n"
    line = ""
    for token, following in pairwise(chain(_movetext(game, tags["Result"]), [""])):
        if token == "\n":
            looks_forced = following != "\n" and len(line) + len(following) >= LONGEST_LINE
            yield f"{line} \n" if looks_forced else f"{line}\n"
            line = ""
        elif line and len(line) + len(token) >= LONGEST_LINE:
            yield f"{line}\n"
            line = token
        else:
            line = f"{line} {token}" if line else token
    yield line + "\n\n"


def _tags(game: chess.pgn.Game) -> dict[str, str]:
    """The seven standard ones, then the others by name."""
    tags = chess.pgn.Headers()
    tags.update({name: _CONTROL.sub(" ", value) for name, value in game.headers.items()})
    tags.update({name: as_pgn_date(tags[name]) for name in _DATES if name in tags})
    tags["Result"] = result_of(tags["Result"]) or "*"
    end = game.end().board()
    if not any(end.legal_moves):
        tags["Result"] = end.result()
    start = game.board()
    if start.chess960:
        tags["Variant"] = "Chess960"
    if start.chess960 or "FEN" in tags:
        tags.update(SetUp="1", FEN=start.fen())
    else:
        tags.pop("SetUp", None)
    roster = chess.pgn.TAG_ROSTER
    return {name: tags[name] for name in (*roster, *sorted(tags.keys() - set(roster)))}


def _movetext(game: chess.pgn.Game, result: str) -> Iterator[str]:
    yield from _comments(game.comments)
    # What is still to write, last first: a token, or a move with its ply and whether it needs its number.
    waiting: list[str | tuple[ChildNode, int, bool]] = [result]
    if first := game.next():
        waiting.append((first, game.ply(), True))
    while waiting:
        if isinstance(item := waiting.pop(), str):
            yield item
            continue
        node, ply, is_numbered = item
        before, after = _comments(node.starting_comments), _comments(node.comments)
        yield from before
        if ply % 2 == 0 or is_numbered or before:
            yield f"{ply // 2 + 1}{'...' if ply % 2 else '.'}"
        yield san_of(node)
        # A NAG before the first move of a line waits for that move: strict readers allow it nowhere else.
        nags = (game.nags if node is first else (), node.starting_nags, node.nags)
        yield from (f"${nag}" for group in nags if group for nag in sorted(group))
        yield from after
        siblings = node.parent.variations
        rivals = siblings[1:] if siblings[0] is node else []
        if node.variations:
            waiting.append((node.variations[0], ply + 1, bool(after or rivals)))
        for rival in reversed(rivals):
            waiting += [")", (rival, ply, True), "("]


def _comments(comments: Iterable[str]) -> list[str]:
    tokens = []
    for comment in comments:
        if cleaned := _CONTROL.sub(" ", comment).translate(_BRACES).strip():
            tokens += ["{", *filter(None, _BREAK.split(cleaned)), "}"]
    return tokens
