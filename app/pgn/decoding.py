"""From the bytes of a file to text with plain line ends."""

import codecs
import html
import re

from app.pgn.unpacking import UnpackError, unpack

MAX_BYTES = 50 * 1024 * 1024

# What a person can choose, by the name of Python's codec.
ENCODINGS = {
    "cp1252": "Western (Windows-1252)",
    "cp1250": "Central European (Windows-1250)",
    "cp1251": "Cyrillic (Windows-1251)",
    "cp1253": "Greek (Windows-1253)",
    "cp1254": "Turkish (Windows-1254)",
    "cp932": "Japanese (Shift-JIS)",
    "gb18030": "Simplified Chinese (GB18030)",
    "cp949": "Korean (EUC-KR)",
    "cp950": "Traditional Chinese (Big5)",
    "koi8-r": "Cyrillic (KOI8-R)",
    "mac-roman": "Western (Mac Roman)",
    "cp850": "Western (DOS 850)",
    "utf-8": "Unicode (UTF-8)",
}
_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be")
_LIKELY = (*list(ENCODINGS)[:8], *_UNICODE)  # with the rarer ones, more files are misread than are read
_ASCII_LINE = re.compile(rb"^[\t\r -~]*+(?:\n|\Z)", re.MULTILINE)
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


def text_of(data: bytes, encoding: str | None = None) -> tuple[str, str]:
    """The text, and which of `ENCODINGS` it was read in; empty for Unicode. Raises `UnreadableError`."""
    import chardet  # the page loads it with the first file

    # Lines of ASCII would drown the few names that tell the code pages apart, and then most are misread.
    found = chardet.detect(
        _ASCII_LINE.sub(b"", data.rstrip(b"\0\x1a")), include_encodings=_LIKELY, compat_names=False
    )
    if found["encoding"] is None:
        kind = found["mime_type"]
        raise UnreadableError(
            f"This is not a text file, or it is damaged (its type is {kind}). Export the games as PGN."
        )
    name = codecs.lookup(found["encoding"]).name
    name = name if name in _UNICODE else encoding or name
    return data.decode(name, "replace"), "" if name in _UNICODE else name


def decode(data: bytes | str, encoding: str | None = None) -> tuple[str, str]:
    """Text whose lines end in `\\n`, unpacked if need be, and its encoding as `text_of` gives it.

    Raises `UnreadableError` for too much data, or another format.
    """
    check_size(len(data))
    text, encoding = (data, "") if isinstance(data, str) else _decode_bytes(data, encoding)
    if text.startswith("{\\rtf"):
        raise UnreadableError("This is a rich text (RTF) document. Save the games as plain text.")
    if "\r" in text:
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    for character in _OTHER_LINE_ENDS:
        text = text.replace(character, "\n")
    for character in _INVISIBLE:
        text = text.replace(character, "")
    return _unwrap(text.replace("\u00a0", " ").replace("\u202f", " ")), encoding


def _unwrap(text: str) -> str:
    """Undo what a web page or a reply to an e-mail has done to a game."""
    if ("]<" in text or "&quot;]" in text) and _HTML_TAG_PAIR.search(text):
        text = html.unescape(_HTML_BREAK.sub("\n", text))
    if (text.startswith(">") or "\n>" in text) and _QUOTED_GAME.search(text):
        text = _MAIL_QUOTE.sub("", text)
    return text


def _decode_bytes(data: bytes, encoding: str | None) -> tuple[str, str]:
    try:
        files = unpack(data, ".pgn", MAX_BYTES)
    except UnpackError as error:
        raise UnreadableError(str(error)) from None
    if sum(map(len, files)) > MAX_BYTES:
        raise UnreadableError(
            f"This file unpacks to more than the limit of {MAX_BYTES // 2**20} MB. Unpack it, and split it."
        )
    texts, encodings = zip(*(text_of(file, encoding) for file in files), strict=True)
    return "\n\n".join(texts), next(filter(None, encodings), "")
