"""The profile page: who is playing, the other profiles on this device, and backups."""

from collections import Counter
from functools import partial

from app.browser.dom import Element, el, fill, set_text
from app.controllers.profile import profiles
from app.drawing.sprite import icon
from app.game.result import Fate
from app.library.ratings import game_rating
from app.store.game_record import Summary
from app.train.history import History
from app.ui import routes
from app.ui.dialogs.backups import backup_card, download_backup
from app.ui.dialogs.naming import ask_for_name
from app.ui.dialogs.own_names import ask_for_names
from app.ui.kit.controls import button, icon_button
from app.ui.kit.dialogs import Dialog
from app.ui.kit.lichess_account import account_card
from app.ui.kit.notices import toast
from app.ui.kit.words import counted
from app.ui.screen import Screen


def _record(fates: Counter[Fate | None]) -> dict[str, int]:
    return {"Games": fates.total(), **{fate.title(): fates[fate] for fate in Fate}}


def _figure(name: str, value: str) -> Element:
    return el("div", el("dt", name), el("dd", value))


def _initial(name: str) -> Element:
    return el("span.initial", name[:1].upper(), aria_hidden=True)


class ProfileScreen(Screen[routes.Profile]):
    async def build(self) -> Element:
        app, profile, account = self.app, self.app.profile, self.app.opened.lichess.account
        ratings = {"Game rating": game_rating(profile), "Puzzle rating": History(profile).rating}
        names = app.store.profile_names()
        blanks = (_figure(name, "…") for name in _record(Counter()))
        self._results = el("dl.profile-record", *blanks)
        self._ways = el("div.row", el("a.button", icon("chart"), "Your progress", href="#progress"))
        self._sizes = {id: el("p.muted", "…") for id in names}
        self.scope.run(self._count_games())
        return el(
            "div.page",
            el(
                "section.card",
                el(
                    "header.profile-head",
                    _initial(profile.name),
                    el("h1", profile.name),
                    button("Add your name", self._rename, style="soft")
                    if profile.is_nameless
                    else icon_button("Rename profile", self._rename, "edit"),
                ),
                el("dl.profile-ratings", *(_figure(name, str(rating)) for name, rating in ratings.items())),
                self._results,
                self._ways,
            ),
            account_card(account, el("a.button", "Play", href=routes.Lichess().link)) if account else None,
            el(
                "section.card",
                el("h2", "Profiles on this device"),
                el(
                    "p.muted",
                    "Each has its own games, ratings, progress and settings.",
                ),
                el(
                    "ul.profiles",
                    *(self._row(id, name, len(names) > 1) for id, name in names.items()),
                ),
                el("div.row", button("New profile", self._create, icon="plus")),
            ),
            backup_card(self),
        )

    async def _count_games(self) -> None:
        """A large library takes seconds to read, and the rest of the page does not wait for it."""
        identity, index = self.app.library.identity, await self.app.library.index()
        record = _record(await profiles.record_of(self.app.library))
        fill(self._results, *(_figure(name, f"{count:,}") for name, count in record.items()))
        if identity.candidates(index):
            self._ways.append(button("Your names", partial(self._choose_names, index), icon="person"))
        for id, line in self._sizes.items():
            games = await self._games_of(id)
            set_text(line, f"{games} · in use" if id == self.app.profile.id else games)

    async def _games_of(self, id: str) -> str:
        return counted(len(await profiles.games_of(self.app, id)), "game")

    def _row(self, id: str, name: str, can_delete: bool) -> Element:
        is_current = id == self.app.profile.id
        return el(
            "li",
            _initial(name),
            el("div", el("p.game-players", name), self._sizes[id]),
            None if is_current else button("Switch", partial(self._switch, id)),
            icon_button("Delete profile", partial(self._delete, id, name), "trash") if can_delete else None,
            aria_label=name,
        )

    async def _choose_names(self, index: list[Summary]) -> None:
        if await ask_for_names(self.app.library.identity, index):
            self.app.go(routes.Profile())

    def _switch(self, id: str) -> None:
        self.app.switch_profile(id)
        self.app.go(routes.Profile())

    async def _ask_for_free_name(self, title: str, action: str, own: str = "") -> str | None:
        name = await ask_for_name(title, action, self.app.store.profile_names().get(own, ""))
        if name and profiles.is_taken(self.app, name, own=own):
            toast(f"There is already a profile called “{name}”.")
            return None
        return name

    async def _create(self) -> None:
        if name := await self._ask_for_free_name("New profile", "Create"):
            self._switch(self.app.store.create_profile(name).id)

    async def _rename(self) -> None:
        if name := await self._ask_for_free_name("Rename profile", "Save", self.app.profile.id):
            profiles.name_profile(self.app, name)
            self.app.go(routes.Profile())

    async def _delete(self, id: str, name: str) -> None:
        games = await self._games_of(id)
        dialog = Dialog(
            f"Delete “{name}”?",
            el(
                "p",
                f"Its {games}, ratings, progress and settings go with it. Only a backup can bring them back.",
            ),
            el("div.row", button("Download backup", partial(download_backup, self.app), icon="download")),
        )
        dialog.add_button("Cancel").focus()
        dialog.add_button("Delete", "yes", style="danger")
        if await dialog.answer():
            await profiles.delete_profile(self.app, id)
            self.app.go(routes.Profile())
