"""The opening names, made at build time from the ocn-chess package (Club d'Escacs Figueres, CC BY 4.0)."""

import csv
import re
from collections.abc import Mapping
from importlib.resources import files

import chess

from app.openings.names import Opening, pack_names
from app.openings.table import position_key

_Row = dict[str, str]

# The catalogue also lists the steps between named lines, as in "Bird Opening f5, d4". Those are no names.
_PLACEHOLDER = re.compile(
    r"[a-h][1-8]|O-O|\b(Main|Line|Prefix|Move Order|Path|GameChoices|Transposition|Castled)\b"
)
# What the catalogue calls some families, where Lichess writes them out or otherwise.
_FAMILY_WORDS = {
    "QGD",
    "QGA",
    "KID",
    "KIA",
    "KGA",
    "KGD",
    "QID",
    "Nimzo",
    "Bogo",
    "López",
    "Opening",
    "Defense",
}


def names_file() -> bytes:
    """Lichess's name for each position that has one, and the catalogue's own for the others."""
    references = {row["ocn1"]: row for row in _read("ocn-1.lichess-xref.tsv")}
    rows = [row | references[row["ocn1"]] for row in _read("ocn-1.positions.tsv")]
    rows.sort(key=lambda row: bool(row["transposes_to"]))  # of several ways to a position, the usual one wins
    lichess: dict[bytes, Opening] = {}
    for row in rows:
        if row["match_kind"] == "exact":
            lichess.setdefault(_key(row), Opening(row["lichess_eco"], row["lichess_name"], _moves(row)))
    taken = {_family_and_variation(opening) for opening in lichess.values()}
    openings = dict(lichess)
    for row in rows:
        if row["match_kind"] != "exact" and not _PLACEHOLDER.search(row["canonical_name"]):
            opening = _in_lichess_style(row, lichess)
            # Where the two disagree on which position bears a name, Lichess decides.
            if _family_and_variation(opening) not in taken:
                openings.setdefault(_key(row), opening)
    return pack_names(openings.items())


def _read(name: str) -> list[_Row]:
    lines = (files("ocn") / "data" / name).read_text(encoding="utf-8").splitlines()
    return list(csv.DictReader(lines, delimiter="\t"))


def _key(row: _Row) -> bytes:
    return position_key(chess.Board(row["fen"]))


def _moves(row: _Row) -> tuple[chess.Move, ...]:
    return tuple(map(chess.Move.from_uci, row["moves_uci"].split()))


def _family_and_variation(opening: Opening) -> tuple[str, str]:
    return opening.family, re.split("[:,] ", opening.name)[-1]


def _in_lichess_style(row: _Row, lichess: Mapping[bytes, Opening]) -> Opening:
    """Files "QGD, Ragozin" under the family that Lichess last named on the way: "Queen's Gambit Declined"."""
    family = row["lichess_name"].partition(":")[0]
    board = chess.Board()
    for move in _moves(row):
        board.push(move)
        if named := lichess.get(position_key(board)):
            family = named.family
    first, *parts = row["canonical_name"].replace("Defence", "Defense").split(", ")
    words = first.split()
    while words and (words[0] in _FAMILY_WORDS or words[0] in family):
        del words[0]
    variation = ", ".join(filter(None, [" ".join(words), *parts]))
    name = f"{family}: {variation}" if variation else family
    return Opening(row["eco_legacy"][:3] or row["lichess_eco"], name, _moves(row))
