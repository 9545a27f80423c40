"""The bar that leads to every screen."""

from app.browser.dom import document, el, set_attribute, set_text
from app.ui.context import App
from app.ui.kit.icons import icon
from app.ui.routes import TABS


class Bar:
    def __init__(self, app: App) -> None:
        self._app = app
        self._profile_name = el("span")
        self._links = {
            tab: el("a.tab", icon(tab), el("span", tab.capitalize()), href=f"#{tab}") for tab in TABS
        }
        self._links["profile"] = el("a.tab.profile-tab", icon("person"), self._profile_name, href="#profile")
        document.getElementById("bar").append(el("nav", *self._links.values(), aria_label="Main"))
        app.profile_changed.connect(self._show_profile)
        self._show_profile()

    def mark(self, current: str) -> None:
        for tab, link in self._links.items():
            set_attribute(link, "aria-current", "page" if tab == current else None)

    def _show_profile(self) -> None:
        name = self._app.profile.name
        set_text(self._profile_name, name)
        set_attribute(self._links["profile"], "aria-label", f"Profile: {name}")


def show_count(tab: str, count: int, meaning: str) -> None:
    """A number on an item of the bar, such as 3 "due". Zero removes it."""
    link = document.querySelector(f'#bar .tab[href="#{tab}"]')
    if old := link.querySelector(".count"):
        old.remove()
    if count:
        link.append(el("span.count", str(count), el("span.unseen", f" {meaning}")))
