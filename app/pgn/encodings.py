"""Telling the encoding of text that is not UTF-8."""

import codecs
import re
from dataclasses import dataclass

_SAMPLE = 4096

# UTF-32 comes first: its little-endian mark begins with that of UTF-16.
_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}
_CODE_PAGE_NAMES = {
    "cp1250": "Central European (Windows-1250)",
    "cp1251": "Cyrillic (Windows-1251)",
    "cp1252": "Western (Windows-1252)",
    "cp850": "Western (DOS 850)",
    "mac_roman": "Western (Mac Roman)",
}
_HIGH_LETTERS = re.compile(rb"[\xc0-\xff]+")
# Western Windows wins a tie; the others are old Macs, Central European Windows and DOS.
_LATIN_CODE_PAGES = ("cp1252", "mac_roman", "cp1250", "cp850")
_ODD_IN_A_WORD = re.compile(
    r"[�ƒˆˇ˘˛π∂-≥─-▓]|(?<=[A-Za-z])(?:[À-ÖØ-ÞŠŽŸŒ‚„‰‹›¡-¬®-³µ¶¸-¿](?=[a-zß-ÿ])|‚)|(?<=[a-z])[À-ÖØ-ÞŠŽŸŒ]|[£¥][a-z]"
)
# What parts words: all of ASCII but its letters, and the signs of typeset prose and chess.
_WORD_BREAK = re.compile(r"[^A-Za-z\x80-\U0010ffff]|[\s–—…‘’´“”„«»×½±·°№¿¡]")
_ACCENT_RUN = re.compile(r"[\x80-\u03ff]{4}")
_CURE = "open it in a text editor with its own encoding, save it as UTF-8, and import that"


@dataclass(frozen=True)
class Guess:
    """The code page that a file was read in. `is_doubtful` if that gave no words."""

    encoding: str
    is_doubtful: bool

    def __str__(self) -> str:
        lead = f"This file is not UTF-8, so it was read as {_CODE_PAGE_NAMES[self.encoding]}"
        if self.is_doubtful:
            return (
                f"{lead}, and its names or comments look garbled. It may be in an encoding that Kibitz does "
                f"not read, such as Shift-JIS, GBK, Big5 or EUC-KR. To cure that, {_CURE}."
            )
        return f"{lead}. If names look wrong, {_CURE}."


def wide_encoding(data: bytes) -> str | None:
    """UTF-16 or UTF-32, if `data` starts in one of them."""
    for mark, encoding in _BYTE_ORDER_MARKS.items():
        if data.startswith(mark):
            return encoding
    # With no mark, UTF-16 shows as a zero byte beside each ASCII character.
    sample = data[:_SAMPLE]
    even, odd = sample[::2].count(0), sample[1::2].count(0)
    if abs(even - odd) * 4 > len(sample):
        return "utf-16-le" if odd > even else "utf-16-be"
    return None


def decode_legacy(data: bytes) -> tuple[str, Guess]:
    """Line by line, because collections are often joined from files in different encodings."""
    lines = data.splitlines(keepends=True)
    decoded = [_as_utf8(line) for line in lines]
    legacy = b"".join(line for line, text in zip(lines, decoded, strict=True) if text is None)
    sample = legacy[: _SAMPLE * 16]
    encoding = _code_page(sample)
    whole = "".join(
        line.decode(encoding, "replace") if text is None else text
        for line, text in zip(lines, decoded, strict=True)
    )
    return whole, Guess(encoding, _is_garbled(sample.decode(encoding, "replace")))


def _as_utf8(line: bytes) -> str | None:
    try:
        return line.decode()
    except UnicodeDecodeError:
        return None


def _code_page(sample: bytes) -> str:
    """The single-byte encoding in which `sample` looks most like words."""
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


def _is_garbled(text: str) -> bool:
    """Two bytes to a character, read one by one, give jumbles of capitals, accents and signs."""
    words = [word for word in _WORD_BREAK.split(text) if len(word) > 1 and not word.isascii()]
    return sum(not _is_word(word) for word in words) * 3 > len(words)


def _is_word(word: str) -> bool:
    if sum(map(str.isascii, word)) * 3 > len(word) * 2:
        return True  # no two-byte encoding gives so many plain letters
    has_one_case = word.islower() or word.istitle() or word.isupper()
    return word.isalpha() and has_one_case and not _ACCENT_RUN.search(word)
