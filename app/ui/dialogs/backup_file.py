"""The backup file that keeps itself current: choosing it, and what to do when it cannot be written."""

from datetime import datetime
from functools import partial

from app.browser.dom import Element, el, fill, release
from app.controllers.profile.backup_file import State
from app.store.backend import DiskError
from app.ui import routes
from app.ui.context import App
from app.ui.kit.controls import Action, button
from app.ui.kit.dialogs import confirm
from app.ui.kit.notices import toast
from app.ui.kit.words import day_of
from app.ui.screen import AnyScreen

_OFFER = "Choose a file once, perhaps in a folder that is synced, and Kibitz writes every change to it."
_OBSTACLES = {
    State.NOT_ALLOWED: "The browser needs your permission again before “{name}” can be kept current.",
    State.HOLDS_MORE: "“{name}” holds work that is not here, so it stays as it is. Restore it to have both.",
    State.NO_BACKUP: "“{name}” is no backup that this Kibitz can read, so it is left as it is.",
    State.FAILED: "{problem}",
}


def _obstacle(app: App) -> tuple[str, tuple[str, Action]] | None:
    """In words, with the way past it."""
    kept = app.backup_file
    if kept.state not in _OBSTACLES:
        return None
    ways: dict[State, tuple[str, Action]] = {
        State.NOT_ALLOWED: ("Allow", partial(kept.update, ask=True)),
        State.HOLDS_MORE: ("Restore it", partial(_restore, app)),
        State.NO_BACKUP: ("Choose another", partial(kept.choose, existing=False)),
        State.FAILED: ("Try again", partial(kept.update, ask=True)),
    }
    words = _OBSTACLES[kept.state].format(name=kept.file and kept.file.name, problem=kept.problem)
    return words, ways[kept.state]


def report_obstacles(app: App) -> None:
    """Each once, on any screen but the one that shows them anyway."""
    told = [State.OFF]

    def report() -> None:
        state, told[0] = told[0], app.backup_file.state
        if state is not told[0] and app.route != routes.Profile() and (obstacle := _obstacle(app)):
            toast(obstacle[0], action=obstacle[1], seconds=None)

    app.backup_file.changed.connect(report)


def backup_file_part(screen: AnyScreen) -> Element:
    app, kept, part = screen.app, screen.app.backup_file, el("div.stack.backup-file")

    def draw() -> None:
        stop = button("Stop", kept.stop, style="quiet")
        if obstacle := _obstacle(app):
            can_overwrite = kept.state in (State.HOLDS_MORE, State.NO_BACKUP)
            words = el("p.note.problem", obstacle[0], role="alert")
            overwrite = button("Overwrite it", partial(_overwrite, app)) if can_overwrite else None
            ways = el("div.row", button(*obstacle[1], style="soft"), overwrite, stop)
        elif kept.file:
            time = kept.written_at or app.now()
            when = f"{day_of(time)} at {datetime.fromtimestamp(time):%H:%M}"
            words = el("p.note.good", f"“{kept.file.name}” is kept current. Last written: {when}.")
            ways = el("div.row", stop)
        else:
            words = el("p", _OFFER)
            ways = el(
                "div.row",
                button("Choose a backup file", partial(kept.choose, existing=False), style="soft"),
                button("Use an existing one", partial(kept.choose, existing=True)),
            )
        release(part)
        fill(part, el("h3", "Automatic backup"), words, ways)

    screen.scope.watch(kept.changed, draw)
    screen.scope.run(kept.update())
    draw()
    return part


async def _restore(app: App) -> None:
    from app.ui.dialogs.restoring import restore_data

    if file := app.backup_file.file:
        try:
            await restore_data(app, file.name, await file.read())
        except DiskError as error:
            toast(str(error))
        await app.backup_file.update()


async def _overwrite(app: App) -> None:
    if await confirm(
        "Overwrite the file?", "What only the file holds is lost for good.", "Overwrite", danger=True
    ):
        await app.backup_file.update(overwrite=True)
