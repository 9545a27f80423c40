"""Taking in the results that pupils have sent."""

from app.controllers.services import Services
from app.learn.course import CourseError
from app.learn.pupils import Pupils, Receipt
from app.learn.reports import read_reports

_TOLD = {
    Receipt.NEW: "Added: {}.",
    Receipt.REPLACES: "Brought up to date: {}.",
    Receipt.KNOWN: "Already in the table: {}.",
    Receipt.OUTDATED: "Left out, as the table has a later result: {}.",
}


def receive_results(services: Services, text: str) -> str:
    """Tells the person what was taken in. Gives the words for what could not be, or nothing."""
    pupils, problems = Pupils(services.profile), []
    names: dict[Receipt, list[str]] = {receipt: [] for receipt in Receipt}
    for report in (found := read_reports(text)):
        try:
            if isinstance(report, CourseError):
                raise report
            names[pupils.receive(report)].append(report.pupil)
        except CourseError as error:
            problems.append(str(error))
    if told := [_TOLD[receipt].format(", ".join(each)) for receipt, each in names.items() if each]:
        services.say(" ".join(told), seconds=10)
    count = f"{len(problems)} of the {len(found)} codes could not be taken in. " if len(found) > 1 else ""
    return count + problems[0] if problems else ""
