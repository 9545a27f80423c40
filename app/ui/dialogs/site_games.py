"""The dialog that brings a person's games from Lichess or Chess.com."""

from functools import partial

from app.browser.dom import Element, Event, el, fill, release, set_attribute, set_text
from app.controllers.games.site_games import FIRST_GAMES, SiteGamesController, Stop
from app.core.tasks import Scope
from app.sites.client import Trouble
from app.sites.games.accounts import SITES, Account
from app.ui import routes
from app.ui.context import App
from app.ui.kit.controls import button, choices, field, icon_button, relabel, select
from app.ui.kit.dialogs import Dialog, close_dialogs
from app.ui.kit.words import counted
from app.wording.sites import EXPORT_BY_HAND

_AMOUNTS = {str(count): f"Latest {count:,}" for count in (50, FIRST_GAMES, 1000, 5000, 20_000)}


async def bring_games(app: App, known: Account | None = None) -> bool:
    """With a `known` account, its new games are asked for at once. Says whether it led on to the habits."""
    close_dialogs()
    scope = Scope()
    try:
        view = _View(app, SiteGamesController(app, scope))
        if known:
            view.fetching.fetch(known.site_id, known.name)
        if leads_on := bool(await view.dialog.answer()):
            app.go(routes.Progress(starts_reviews=True))
        return leads_on
    finally:
        scope.close()


class _View:
    def __init__(self, app: App, fetching: SiteGamesController) -> None:
        self.fetching = fetching
        self._site_id = next(iter(SITES))
        self._name = el(
            "input",
            type="text",
            autocomplete="off",
            autocapitalize="off",
            spellcheck="false",
            enterkeyhint="go",
        )
        self._amount = select(_AMOUNTS, str(FIRST_GAMES))
        self._what_is_sent = el("p.muted")
        self._known = el("ul.site-accounts")
        self._form = el(
            "form.stack",
            self._known,
            choices(
                "Site", {id: site.host.title for id, site in SITES.items()}, self._site_id, self._choose_site
            ),
            el("div.columns", field("Your username", self._name), field("Games", self._amount)),
            self._what_is_sent,
            id="bring-games",
            on_submit=self._submit,
        )
        self._bar = el("progress", aria_label="Fetching games")
        self._news = el("p.note.good.site-news", role="status")
        self._problem = el("div.site-news", role="alert")
        self.dialog = Dialog("Bring your games", self._problem, self._news, self._bar, self._form)
        self._cancel = button(
            "Cancel", lambda: fetching.cancel() if fetching.is_fetching else self.dialog.close()
        )
        self._get = el("button.button.primary", "Get games", type="submit", form="bring-games")
        self.dialog.footer.append(self._cancel, self._get)
        self._see = self.dialog.add_button("See your habits", "habits", style="primary")
        fetching.changed.connect(self._draw)
        self._choose_site(self._site_id)
        self._draw()
        if not fetching.accounts.all():
            self._name.focus()

    def _choose_site(self, id: str) -> None:
        self._site_id = id
        set_text(
            self._what_is_sent,
            f"“Get games” sends this name to {SITES[id].host.name} and asks for its public games. "
            "Nothing else is sent, and nothing before you press. It needs no password.",
        )

    def _submit(self, event: Event) -> None:
        event.preventDefault()
        fetching, name = self.fetching, self._name.value
        is_known = fetching.accounts.named(self._site_id, name.strip()).newest is not None
        fetching.fetch(self._site_id, name, 0 if is_known else int(self._amount.value))

    def _draw(self) -> None:
        fetching, is_fetching = self.fetching, self.fetching.is_fetching
        is_done = fetching.end is Stop.COMPLETE and fetching.added > 0
        self._form.hidden = self._get.hidden = is_fetching or is_done
        self._bar.hidden = not is_fetching
        self._see.hidden = is_fetching or not fetching.added
        set_attribute(self._see, "class", "button primary" if is_done else "button")
        set_attribute(
            self._bar, "value", fetching.received / fetching.expected if fetching.expected else None
        )
        relabel(self._cancel, "Close" if fetching.end else "Cancel")
        set_text(self._news, self._news_text())
        fill(self._problem, self._problem_note())
        if is_fetching:
            self._cancel.focus()
            return
        release(self._known)
        fill(self._known, *map(self._account_row, fetching.accounts.all()))
        if is_done:
            self._see.focus()

    def _account_row(self, account: Account) -> Element:
        fetch = partial(self.fetching.fetch, account.site_id, account.name)
        was_cut = self.fetching.end is Trouble.CUT_OFF and self.fetching.account == account
        return el(
            "li",
            el("span", el("strong", account.name), el("span.muted", account.site.host.title)),
            button("Get the rest" if account.owed or was_cut else "New games", fetch, style="soft"),
            button("Older", partial(fetch, FIRST_GAMES)),
            icon_button(f"Forget {account.name}", partial(self.fetching.forget, account), "close"),
        )

    def _news_text(self) -> str:
        fetching, account = self.fetching, self.fetching.account
        if account is None:
            return ""
        if fetching.is_fetching:
            return f"{counted(fetching.received, 'game')} from {account.site.host.title} so far…"
        sentences = {
            "Stopped.": fetching.end is Stop.CANCELLED,
            f"{counted(fetching.added, 'game')} added to your library.": fetching.added,
            f"No new games for {account.name}.": fetching.end is Stop.COMPLETE and not fetching.added,
            f"Left out as variants: {fetching.variants:,}.": fetching.variants,
            f"Could not be read: {fetching.unreadable:,}.": fetching.unreadable,
            fetching.still_to_come: fetching.still_to_come,
            fetching.new_start: fetching.new_start,
        }
        return " ".join(sentence for sentence, applies in sentences.items() if applies)

    def _problem_note(self) -> Element | None:
        end, account = self.fetching.end, self.fetching.account
        if end is Stop.NO_ROOM:
            return el(
                "p.note.problem", "This browser has no room for more games. Delete some, and try again."
            )
        if account is None or not isinstance(end, Trouble):
            return None
        site, more = account.site, " Try again to get the rest." * (end is Trouble.CUT_OFF)
        note = el("div.note.problem.explained", el("p", self.fetching.problem + more))
        if end in (Trouble.REFUSED, Trouble.FORBIDDEN, Trouble.NO_ANSWER):
            page = site.export_page(account.name)
            note.append(
                el("p", EXPORT_BY_HAND.format(site=site.host.title)),
                el(
                    "a",
                    f"Open the download page on {site.host.title}",
                    href=page,
                    target="_blank",
                    rel="noreferrer",
                ),
            )
        return note
