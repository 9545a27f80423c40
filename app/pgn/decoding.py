"""From the bytes of a file to text with plain line ends."""

import html
import re

from app.pgn.encodings import Guess, decode_legacy, wide_encoding

MAX_BYTES = 50 * 1024 * 1024
_SAMPLE = 4096

_UNPACK = "Unpack it, and open the PGN file inside."
_SAVE_AS_TEXT = "Save the games as plain text, or copy and paste them."
_OTHER_FORMATS = {
    b"PK\x03\x04": f"a ZIP archive or an office document. {_UNPACK}",
    b"\x1f\x8b": f"a gzip archive. {_UNPACK}",
    b"BZh9": f"a bzip2 archive. {_UNPACK}",
    b"\xfd7zXZ": f"an xz archive. {_UNPACK}",
    b"\x28\xb5\x2f\xfd": f"a Zstandard archive. {_UNPACK}",
    b"7z\xbc\xaf": f"a 7-Zip archive. {_UNPACK}",
    b"Rar!": f"a RAR archive. {_UNPACK}",
    b"%PDF": f"a PDF document. {_SAVE_AS_TEXT}",
    b"{\\rtf": f"a rich text (RTF) document. {_SAVE_AS_TEXT}",
    b"\xd0\xcf\x11\xe0": f"an office document. {_SAVE_AS_TEXT}",
    b"\x89PNG": "a picture. Export the game as PGN instead.",
    b"\xff\xd8\xff": "a picture. Export the game as PGN instead.",
}
_CONTROL_BYTES = re.compile(rb"[\x00-\x08\x0e-\x19]")
_OTHER_LINE_ENDS = "\x0b\x0c\x85\u2028\u2029"
_INVISIBLE = "\ufeff\u200b\u2060\u00ad\x00\x1a"
_HTML_TAG_PAIR = re.compile(r'"\]<br|&quot;\]')
_HTML_BREAK = re.compile(r"<br ?/?>")
_MAIL_QUOTE = re.compile(r"^(?:> ?)++", re.MULTILINE)
_QUOTED_GAME = re.compile(r"^(?:> ?)++(?:\[\w+ \"|1\.)", re.MULTILINE)


class UnreadableError(ValueError):
    """The input as a whole is no PGN text."""


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise UnreadableError(
            f"This file is larger than the limit of {MAX_BYTES // 2**20} MB. Split it into smaller files."
        )


def decode(data: bytes | str) -> tuple[str, Guess | None]:
    """Text whose lines end in `\\n`, and its encoding if that had to be guessed.

    Raises `UnreadableError` for too much data, or another format.
    """
    check_size(len(data))
    text, guess = (data, None) if isinstance(data, str) else _decode_bytes(data)
    if "\r" in text:
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    for character in _OTHER_LINE_ENDS:
        text = text.replace(character, "\n")
    for character in _INVISIBLE:
        text = text.replace(character, "")
    return _unwrap(text.replace("\u00a0", " ").replace("\u202f", " ")), guess


def _unwrap(text: str) -> str:
    """Undo what a web page or a reply to an e-mail has done to a game."""
    if ("]<" in text or "&quot;]" in text) and _HTML_TAG_PAIR.search(text):
        text = html.unescape(_HTML_BREAK.sub("\n", text))
    if (text.startswith(">") or "\n>" in text) and _QUOTED_GAME.search(text):
        text = _MAIL_QUOTE.sub("", text)
    return text


def _decode_bytes(data: bytes) -> tuple[str, Guess | None]:
    for signature, description in _OTHER_FORMATS.items():
        if data.startswith(signature):
            raise UnreadableError(f"This is not PGN, but {description}")
    if encoding := wide_encoding(data):
        return data.decode(encoding, "replace"), None
    sample = data[:_SAMPLE].rstrip(b"\0")
    if len(_CONTROL_BYTES.findall(sample)) * 20 > len(sample):  # over one byte in twenty
        raise UnreadableError("This is not a text file. In your chess program, export the games as PGN.")
    try:
        return data.decode(), None
    except UnicodeDecodeError:
        return decode_legacy(data)
