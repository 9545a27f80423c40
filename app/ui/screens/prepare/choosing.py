"""Choosing whom to prepare for."""

from collections.abc import Sequence
from functools import partial

from app.browser.dom import Element, Event, el, fill, release, set_text
from app.browser.files import FileError, prepare_to_decode, read_file
from app.browser.protocols import File
from app.controllers.learn.opponent_search import OpponentSearch
from app.learn.prepare.opponents import Opponent
from app.library.collections import Collection
from app.library.importing import collection_name, index_files
from app.pgn.decoding import MAX_BYTES
from app.sites.games.accounts import SITES
from app.ui import routes
from app.ui.dialogs.encoding import confirm_encoding
from app.ui.kit.controls import button, choices, field, file_button, icon_button, select
from app.ui.kit.dialogs import choose
from app.ui.kit.notices import UNDO_SECONDS, toast
from app.ui.kit.words import counted
from app.ui.screen import AnyScreen

_AMOUNTS = {str(count): f"Latest {count:,}" for count in (200, 500, 2000)}
_ABOUT = (
    "See what an opponent plays, where that meets your repertoire, and which errors they repeat. Then spar "
    "against their openings. Their games never count as yours."
)


class Choosing:
    def __init__(self, screen: AnyScreen, collections: Sequence[Collection]) -> None:
        self._app, self._collections = screen.app, {each.id: each for each in collections}
        self._search = search = OpponentSearch(screen.app, screen.scope)
        self._known = el("section.card")
        self._problem = el("p.note.problem", role="alert")
        self._count = el("p.waiting", role="status")
        self._waiting = el("div.lichess-waiting", self._count, button("Stop", search.stop))
        self._names = el("div.stack")
        self._form = self._ways()
        screen.scope.watch(search.changed, self._draw)
        screen.scope.watch(search.chosen, lambda key: screen.app.go(routes.Prepare(key)))
        screen.scope.watch(
            screen.app.store.records.changed,
            lambda key: self._list() if key == search.opponents.key else None,
        )
        self._draw()
        self._list()
        new = el(
            "section.card", el("h2", "A new opponent"), self._problem, self._waiting, self._names, self._form
        )
        self.element = el("div.page", el("h1", "Prepare"), el("p", _ABOUT), self._known, new)

    def _ways(self) -> Element:
        name = el(
            "input", type="text", required=True, autocomplete="off", autocapitalize="off", spellcheck="false"
        )
        amount, sites = select(_AMOUNTS, "500"), [next(iter(SITES))]

        def submit(event: Event) -> None:
            event.preventDefault()
            self._search.fetch(sites[-1], name.value, int(amount.value))

        return el(
            "form.stack",
            choices("Site", {id: site.host.title for id, site in SITES.items()}, sites[0], sites.append),
            el("div.columns", field("Their username", name), field("Games", amount)),
            el("p.muted", "“Get games” sends this name to that site, and asks for its public games."),
            el(
                "div.row",
                el("button.button.primary", "Get games", type="submit"),
                file_button("Choose a PGN file", self._read_files, multiple=True),
                button("Choose a collection", self._pick_collection, icon="games")
                if self._collections
                else None,
            ),
            on_submit=submit,
        )

    async def _read_files(self, files: Sequence[File]) -> None:
        try:
            contents = [(str(file.name), await read_file(file, limit=MAX_BYTES)) for file in files]
            await prepare_to_decode()
        except FileError as error:
            toast(str(error))
            return
        if (encoding := await confirm_encoding(contents)) is not None:
            self._search.read_file(collection_name(contents[0][0], []), index_files(contents, encoding))

    async def _pick_collection(self) -> None:
        names = {id: each.name for id, each in self._collections.items()}
        if id := await choose("Choose a collection", "You will be asked whose games to look at.", names):
            self._search.read_collection(self._collections[id])

    def _draw(self) -> None:
        search = self._search
        set_text(self._problem, search.problem)
        set_text(self._count, f"{counted(search.count, 'game')} so far…")
        self._problem.hidden, self._waiting.hidden = not search.problem, not search.is_busy
        self._form.hidden = search.is_busy or bool(search.names)
        self._names.hidden = search.is_busy or not search.names
        if not self._names.hidden:
            player = select({name: f"{name} ({counted(games, 'game')})" for name, games in search.names}, "")
            go = button("Prepare", lambda: search.choose(str(player.value)), style="primary")
            release(self._names)
            fill(
                self._names, field("Your opponent", player), el("div.row", go, button("Cancel", search.stop))
            )
            player.focus()

    def _list(self) -> None:
        opponents = sorted(self._search.opponents.all().values(), key=lambda each: each.name.casefold())
        self._known.hidden = not opponents
        release(self._known)
        fill(self._known, el("h2", "Your opponents"), el("ul.chapters", *map(self._row, opponents)))

    def _row(self, opponent: Opponent) -> Element:
        about = el("span.muted", f"{counted(opponent.size, 'game')} · {opponent.source}")
        link = el(
            "a.opponent-link", el("strong", opponent.name), about, href=routes.Prepare(opponent.key).link
        )
        return el(
            "li", link, icon_button(f"Remove {opponent.name}", partial(self._remove, opponent), "trash")
        )

    def _remove(self, opponent: Opponent) -> None:
        undo = self._search.opponents.remove(opponent.key)
        toast(f"Removed {opponent.name}.", action=("Undo", undo), seconds=UNDO_SECONDS)
