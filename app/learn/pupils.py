"""A teacher's tables: for each course, the last report of every pupil."""

import enum
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from app.game.fingerprint import short_hash
from app.learn.course import CourseError
from app.learn.reports import Report
from app.store.profiles import Profile

MOST_PUPILS = 200  # of one course


class Receipt(enum.Enum):
    NEW = enum.auto()
    REPLACES = enum.auto()
    KNOWN = enum.auto()
    OUTDATED = enum.auto()


@dataclass(frozen=True)
class Table:
    course: str
    reports: list[Report]  # by name

    @property
    def exercises(self) -> dict[str, str]:
        """Their titles by key, in the order of the latest report. Pupils may have had other versions."""
        titles: dict[str, str] = {}
        for report in sorted(self.reports, key=lambda report: -report.sent):
            titles |= {key: title for key, (title, _) in report.answers.items() if key not in titles}
        return titles


def _key(report: Report) -> str:
    return short_hash("\n".join([report.course, report.sender, report.pupil.casefold()]))


def _report(_: str, value: Any) -> Report:
    return Report.read(value)


class Pupils:
    def __init__(self, profile: Profile) -> None:
        self._document = profile.document("pupils")
        self.key = self._document.key

    def tables(self) -> list[Table]:
        """The course with the latest report comes first."""
        courses = defaultdict(list)
        for report in sorted(self._document.parsed(_report).values(), key=lambda report: -report.sent):
            courses[report.course].append(report)
        return [
            Table(course, sorted(reports, key=lambda report: report.pupil.casefold()))
            for course, reports in courses.items()
        ]

    def receive(self, report: Report) -> Receipt:
        """Raises `CourseError`."""
        known = self._document.parsed(_report)
        if old := known.get(_key(report)):
            if report.sent <= old.sent:
                return Receipt.KNOWN if report.answers == old.answers else Receipt.OUTDATED
        elif sum(each.course == report.course for each in known.values()) >= MOST_PUPILS:
            raise CourseError(f"A table holds at most {MOST_PUPILS} pupils. Remove some first.")
        self._document.set(_key(report), report.written())
        return (
            Receipt.NEW
            if old is None
            else Receipt.KNOWN
            if report.answers == old.answers
            else Receipt.REPLACES
        )

    def remove(self, reports: Iterable[Report]) -> Callable[[], None]:
        """Gives the function that undoes it."""
        return self._document.remove(map(_key, reports))
