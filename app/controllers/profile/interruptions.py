"""Long work that a reload can cut short. The next start then says so, and how to finish it."""

import enum
from collections.abc import Iterator
from contextlib import contextmanager

from app.controllers.services import Services

_ENTRY = "under way "  # in the device's document, before the job


class Job(enum.StrEnum):
    IMPORT = "import"
    FETCH = "fetch"
    RESTORE = "restore"


_CUT_SHORT = {
    Job.IMPORT: "The import of “{name}” was interrupted. Import it again to finish: nothing is added twice.",
    Job.FETCH: "Fetching the games of {name} was interrupted. Open Bring your games to get the rest.",
    Job.RESTORE: "The restore of “{name}” was interrupted. Restore it again to get the rest.",
}


@contextmanager
def under_way(services: Services, job: Job, name: str) -> Iterator[None]:
    device, entry = services.store.document("device"), _ENTRY + job
    let_go = services.platform.tabs.hold(entry)
    device.set(entry, name[:100])
    try:
        yield
    finally:
        device.set(entry, None)
        let_go()


async def report_interruptions(services: Services) -> None:
    device = services.store.document("device")
    for job in Job:
        entry = _ENTRY + job
        if device.get(entry) is not None and not await services.platform.tabs.is_held(entry):
            services.say(_CUT_SHORT[job].format(name=device.get(entry)), seconds=None)
            device.set(entry, None)
