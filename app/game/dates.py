"""When a game was played, as far as its tags tell."""

import calendar
import enum
import re
from collections.abc import Mapping
from datetime import UTC, datetime

_YEAR_FIRST = re.compile(r"([12]\d{3})(?:\D(\d\d?)(?:\D(\d\d?))?)?(?!\d)", re.ASCII)
_YEAR = re.compile(r"(?<!\d)(?<![+-]\d)[12]\d{3}(?!\d)", re.ASCII)
_NUMBER = re.compile(r"(?<![\d:+])\d\d?(?![\d:])", re.ASCII)
_TIME = re.compile(r"([01]\d|2[0-3]):([0-5]\d):([0-5]\d)", re.ASCII)
_MONTH = re.compile(r"\b(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)", re.IGNORECASE)
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")


class Precision(enum.StrEnum):
    """How much of a date is known."""

    DAY = ""
    MONTH = "month"
    YEAR = "year"
    NONE = "none"


def played_at(tags: Mapping[str, str]) -> tuple[float | None, Precision]:
    """The first day that fits, at noon in UTC, which is that day almost everywhere; or the very time."""
    time = _TIME.fullmatch(tags.get("UTCTime", "")) if "UTCDate" in tags else None
    dates = (tags.get(tag, "") for tag in ("UTCDate" if time else "Date", "Date", "UTCDate", "EventDate"))
    year, month, day = next(filter(None, map(_parts, dates)), (0, 0, 0))
    if not year:
        return None, Precision.NONE
    month = month if month <= 12 else 0
    day = day if month and day <= calendar.monthrange(year, month)[1] else 0
    hour, minute, second = map(int, time.groups()) if time else (12, 0, 0)
    moment = datetime(year, month or 1, day or 1, hour, minute, second, tzinfo=UTC)
    return moment.timestamp(), Precision.DAY if day else Precision.MONTH if month else Precision.YEAR


def _parts(text: str) -> tuple[int, int, int] | None:
    """Year, month and day, 0 where unknown. Of 03/04/2025, which can be read two ways, only the year."""
    name, found = _MONTH.search(text), _YEAR.search(text)
    if not name and (match := _YEAR_FIRST.match(text)):
        return int(match[1]), int(match[2] or 0), int(match[3] or 0)
    if not found:
        return None
    year, numbers = int(found[0]), [int(number) for number in _NUMBER.findall(text)]
    if name:
        return year, _MONTHS.index(name[1].lower()) + 1, numbers[0] if numbers else 0
    if len(numbers) == 2 and (max(numbers) > 12 or numbers[0] == numbers[1]):
        return year, min(numbers), max(numbers)
    return year, 0, 0


def as_pgn_date(text: str) -> str:
    """As YYYY.MM.DD. What is no date, or can be read as two, stays as it is."""
    year, month, day = _parts(text) or (0, 0, 0)
    is_whole = len(re.findall(r"\d+", text)) <= 1 + bool(month) + bool(day)
    if not (year and is_whole and month <= 12 and day <= 31):
        return text
    return ".".join([str(year), *(f"{part:02}" if part else "??" for part in (month, day))])
