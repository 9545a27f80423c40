"""Reading PGN and FEN as people save and type them, and writing PGN. See docs/developers/pgn.md."""

from app.pgn.fen import FenError, read_fen
from app.pgn.index import Entry, index_pgn
from app.pgn.links import fen_link, parse_link, pgn_link
from app.pgn.names import game_file_name, safe_file_name
from app.pgn.problems import Problem
from app.pgn.reader import Reading, read_entry, read_pgn
from app.pgn.writer import write_pgn

__all__ = [
    "Entry",
    "FenError",
    "Problem",
    "Reading",
    "fen_link",
    "game_file_name",
    "index_pgn",
    "parse_link",
    "pgn_link",
    "read_entry",
    "read_fen",
    "read_pgn",
    "safe_file_name",
    "write_pgn",
]
