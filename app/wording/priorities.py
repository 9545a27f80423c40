"""Which of a position's findings matter most."""

from collections.abc import Iterable

from app.wording.findings import Finding

NOW, SOON, LATER = "Right now", "Watch out", "In the long run"

# What may win something later, and so is no reason to act at once.
_PRESSURE = {
    "Pin",
    "Discovered attack",
    "Discovered check",
    "Overloaded defender",
    "Removable defender",
    "X-ray",
}
# Of the lasting features, these decide more games than the rest. The weightiest is first.
_WEIGHTY = ("Material", "Passed pawns", "Passed pawn", "Lead in development", "Active pieces", "Bishop pair")


def by_priority(findings: Iterable[Finding]) -> dict[str, list[Finding]]:
    """Under their headings, the most pressing first. A heading with no finding is left out."""
    groups: dict[str, list[Finding]] = {NOW: [], SOON: [], LATER: []}
    for finding in findings:
        is_latent = finding.topic == "Kings" or finding.title in _PRESSURE
        groups[SOON if is_latent else NOW if finding.topic == "Tactics" else LATER].append(finding)
    groups[LATER].sort(key=lambda finding: (*_WEIGHTY, finding.title).index(finding.title))
    return {heading: found for heading, found in groups.items() if found}
