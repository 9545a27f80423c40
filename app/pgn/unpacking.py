"""Opening downloads that are compressed: .zip, .gz, .zst, .bz2 and .xz."""

import io
import sys
import zipfile
import zlib
from collections.abc import Callable, Iterator
from typing import IO, Any


class UnpackError(ValueError):
    """The message is a sentence for the user."""


def _formats() -> tuple[list[Callable[[IO[bytes]], Any]], tuple[type[Exception], ...]]:
    """How to open each, and what they raise. Imported here, to stay out of start-up."""
    import bz2
    import gzip
    import lzma

    if sys.version_info >= (3, 14):
        from compression import zstd
    else:
        from backports import zstd

    errors = (OSError, EOFError, RuntimeError, zlib.error, zipfile.BadZipFile, lzma.LZMAError, zstd.ZstdError)
    return [gzip.open, zstd.open, bz2.open, lambda file: lzma.LZMAFile(file, format=lzma.FORMAT_XZ)], errors


def unpack(data: bytes, suffix: str, limit: int, *, is_part: bool = False) -> list[bytes]:
    """The files in `data`, or `data` itself if it is not compressed. Of a ZIP archive, those named `suffix`.

    Unpacking stops once there is more than `limit` in all. With `is_part`, `data` may be cut short.
    """
    openers, errors = _formats()
    files: list[bytes] = []
    try:
        for stream in _streams(data, suffix, openers, errors):
            files.append(_read(stream, limit - sum(map(len, files)), is_part=is_part))
            if sum(map(len, files)) > limit:
                break
    except errors as error:
        cause = "is protected by a password" if "password" in str(error) else "is damaged or cut short"
        raise UnpackError(f"This compressed file {cause}. Download it again, or unpack it first.") from None
    return files or [data]


def _streams(
    data: bytes, suffix: str, openers: list[Callable[[IO[bytes]], Any]], errors: tuple[type[Exception], ...]
) -> Iterator[Any]:
    if zipfile.is_zipfile(io.BytesIO(data)):
        archive = zipfile.ZipFile(io.BytesIO(data))
        names = [name for name in archive.namelist() if not name.startswith("__MACOSX/")]
        if not (wanted := [name for name in names if name.lower().endswith(suffix)]):
            raise UnpackError(f"This ZIP archive or office document holds no {suffix} file.")
        yield from map(archive.open, wanted)
        return
    for open_stream in openers:
        try:
            (stream := open_stream(io.BytesIO(data))).peek(1)
        except errors:
            continue  # it is not in this format
        yield stream
        return


def _read(stream: Any, limit: int, *, is_part: bool) -> bytes:
    content = io.BytesIO()
    try:
        while content.tell() <= limit and (piece := stream.read1(2**20)):
            content.write(piece)
    except EOFError:
        if not is_part:
            raise
    return content.getvalue()
