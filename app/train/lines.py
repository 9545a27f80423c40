"""The lines of a text file that arrives in pieces, and may be compressed with Zstandard."""

import codecs
import re
from collections.abc import Iterator
from typing import Any

from app.pgn.encodings import wide_encoding

_ZSTANDARD = re.compile(rb"\x28\xb5\x2f\xfd|[\x50-\x5f]\x2a\x4d\x18")  # a frame, or a skippable one
_OTHER_ARCHIVE = re.compile(rb"PK\x03\x04|\x1f\x8b|BZh\d|\xfd7zXZ|7z\xbc\xaf|Rar!|\xd0\xcf\x11\xe0")
_LINE_END = re.compile(r"\r*\n|\r")
_SNIFF = 64  # bytes that tell the format
_PIECE = 1 << 16
_LONGEST_LINE = 1 << 20


class FileError(ValueError):
    """The file cannot be read any further. The message is a sentence for the user."""


class _Unpacker:
    """Lichess compresses in parallel, so its file is many frames, one after another."""

    def __init__(self) -> None:
        try:
            from compression import zstd
        except ImportError:
            raise FileError("This Python cannot unpack .zst files. Unpack the file first.") from None
        self._zstd: Any = zstd
        self._frame: Any = None

    def feed(self, data: bytes) -> Iterator[bytes]:
        while data or (self._frame and not self._frame.needs_input):
            self._frame = self._frame or self._zstd.ZstdDecompressor()
            try:
                yield self._frame.decompress(data, _PIECE)
            except self._zstd.ZstdError:
                raise FileError("The .zst file is damaged. Download it again.") from None
            data = b""
            if self._frame.eof:
                data, self._frame = self._frame.unused_data, None

    def finish(self) -> None:
        if self._frame:
            raise FileError("The .zst file is cut short. Download it again.")


class LineReader:
    """Holds only a piece of the file at a time, however large it is. Raises `FileError`."""

    def __init__(self) -> None:
        self._head: bytes | None = b""
        self._unpacker: _Unpacker | None = None
        self._decoder: codecs.IncrementalDecoder | None = None
        self._rest = ""

    def feed(self, data: bytes, *, is_last: bool = False) -> Iterator[str]:
        if self._head is not None:
            data = self._head = self._head + data
            if len(data) < _SNIFF and not is_last:
                return
            self._head = None
            if _OTHER_ARCHIVE.match(data):
                raise FileError("This is an archive or a spreadsheet. Choose a .csv or a .csv.zst file.")
            self._unpacker = _Unpacker() if _ZSTANDARD.match(data) else None
        for piece in self._unpacker.feed(data) if self._unpacker else [data]:
            if piece:
                yield from self._split(piece)
        if is_last:
            if self._unpacker:
                self._unpacker.finish()
            if self._rest:
                yield self._rest.rstrip("\r")

    def _split(self, piece: bytes) -> Iterator[str]:
        if self._decoder is None:  # spreadsheets also save UTF-16
            self._decoder = codecs.getincrementaldecoder(wide_encoding(piece) or "utf-8")("replace")
        text = self._rest + self._decoder.decode(piece)
        whole = text.rstrip("\r")  # its line feed may come with the next piece
        *lines, rest = _LINE_END.split(whole)
        self._rest = rest + text[len(whole) :]
        yield from lines
        if len(self._rest) > _LONGEST_LINE:
            raise FileError("This is not a puzzle file: one of its lines is over a megabyte long.")
