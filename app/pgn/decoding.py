"""From the bytes of a file to text with plain line ends."""

import codecs
import html
import re

MAX_BYTES = 50 * 1024 * 1024
_SAMPLE = 4096

# UTF-32 comes first: its little-endian mark begins with that of UTF-16.
_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}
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
_HIGH_LETTERS = re.compile(rb"[\xc0-\xff]+")
# Western Windows wins a tie; the others are old Macs, Central European Windows and DOS.
_LATIN_CODE_PAGES = ("cp1252", "mac_roman", "cp1250", "cp850")
_ODD_IN_A_WORD = re.compile(
    r"[�ƒˆˇ˘˛π∂-≥─-▓]|(?<=[A-Za-z])(?:[À-ÖØ-ÞŠŽŸŒ‚„‰‹›¡-¬®-³µ¶¸-¿](?=[a-zß-ÿ])|‚)|(?<=[a-z])[À-ÖØ-ÞŠŽŸŒ]|[£¥][a-z]"
)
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


def decode(data: bytes | str) -> str:
    """Text whose lines end in `\\n`. Raises `UnreadableError` for too much data, or another format."""
    check_size(len(data))
    text = data if isinstance(data, str) else _decode_bytes(data)
    if "\r" in text:
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    for character in _OTHER_LINE_ENDS:
        text = text.replace(character, "\n")
    for character in _INVISIBLE:
        text = text.replace(character, "")
    return _unwrap(text.replace("\u00a0", " ").replace("\u202f", " "))


def _unwrap(text: str) -> str:
    """Undo what a web page or a reply to an e-mail has done to a game."""
    if ("]<" in text or "&quot;]" in text) and _HTML_TAG_PAIR.search(text):
        text = html.unescape(_HTML_BREAK.sub("\n", text))
    if (text.startswith(">") or "\n>" in text) and _QUOTED_GAME.search(text):
        text = _MAIL_QUOTE.sub("", text)
    return text


def _decode_bytes(data: bytes) -> str:
    for signature, description in _OTHER_FORMATS.items():
        if data.startswith(signature):
            raise UnreadableError(f"This is not PGN, but {description}")
    if encoding := _wide_encoding(data):
        return data.decode(encoding, "replace")
    sample = data[:_SAMPLE].rstrip(b"\0")
    if len(_CONTROL_BYTES.findall(sample)) * 20 > len(sample):
        raise UnreadableError("This is not a text file. In your chess program, export the games as PGN.")
    try:
        return data.decode()
    except UnicodeDecodeError:
        return _decode_legacy(data)


def _wide_encoding(data: bytes) -> str | None:
    for mark, encoding in _BYTE_ORDER_MARKS.items():
        if data.startswith(mark):
            return encoding
    # With no mark, UTF-16 shows as a zero byte beside each ASCII character.
    sample = data[:_SAMPLE]
    even, odd = sample[::2].count(0), sample[1::2].count(0)
    if abs(even - odd) * 4 > len(sample):
        return "utf-16-le" if odd > even else "utf-16-be"
    return None


def _decode_legacy(data: bytes) -> str:
    """Line by line, because collections are often joined from files in different encodings."""
    lines = data.splitlines(keepends=True)
    decoded = [_as_utf8(line) for line in lines]
    encoding = _code_page(b"".join(line for line, text in zip(lines, decoded, strict=True) if text is None))
    return "".join(
        line.decode(encoding, "replace") if text is None else text
        for line, text in zip(lines, decoded, strict=True)
    )


def _as_utf8(line: bytes) -> str | None:
    try:
        return line.decode()
    except UnicodeDecodeError:
        return None


def _code_page(data: bytes) -> str:
    """The single-byte encoding in which `data` looks most like words."""
    sample = data[: _SAMPLE * 16]
    runs = [len(run) for run in _HIGH_LETTERS.findall(sample)]
    # Cyrillic words are whole runs of high bytes; Latin accents stand alone or in pairs.
    if sum(length for length in runs if length > 2) * 2 > sum(runs):
        return "cp1251"
    # A stray sign must not cost a Western file all its accents.
    if _oddness(sample.decode("cp1252", "replace")) * 5 < sum(byte > 0x7F for byte in sample):
        return "cp1252"
    return min(_LATIN_CODE_PAGES, key=lambda encoding: _oddness(sample.decode(encoding, "replace")))


def _oddness(text: str) -> int:
    return len(_ODD_IN_A_WORD.findall(text))
