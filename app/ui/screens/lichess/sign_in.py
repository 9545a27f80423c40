"""The card that signs in: through Lichess's own page, or with a token that the person makes there."""

from collections.abc import Awaitable

from app.browser.address import page_address
from app.browser.dom import Element, Event, el, find, set_text, window
from app.sites.client import SiteError
from app.sites.lichess_play.sign_in import TOKEN_FORM, SignIn
from app.ui.kit.controls import button, field, switch

_WHAT_IS_SENT = (
    "Kibitz has no server, so strangers are met through Lichess. Signing in lets this page seek and play "
    "games for you, and nothing else. Your other games and your progress stay here. While you are signed in, "
    "Kibitz asks Lichess for your running games when it starts and when you come back to it: Lichess forbids "
    "help during a game, and a game that has ended is saved."
)
_WHY_NOT_KEPT = (
    "Other files opened from this disk may be able to read what Kibitz stores. "
    "If the token is not kept, paste it again after a reload."
)


class SignInCard:
    def __init__(self, sign_in: SignIn, problem: str = "") -> None:
        self._sign_in = sign_in
        self._problem = el("p.note.problem", role="alert")
        page = page_address()
        ways = [self._token_form(is_file=page is None)]
        if page:
            through_lichess = button(
                "Sign in with Lichess", lambda: self._leave_for_lichess(page), style="primary"
            )
            ways = [
                el("div.row", through_lichess),
                el("details", el("summary", "Use a token instead"), *ways),
            ]
        self.element = el("section.card", el("h2", "Sign in"), el("p", _WHAT_IS_SENT), self._problem, *ways)
        self._say(
            problem
            or ("Your sign-in has expired or was revoked. Sign in again." if sign_in.has_lapsed else "")
        )

    def _say(self, problem: str) -> None:
        set_text(self._problem, problem)
        self._problem.hidden = not problem

    def _leave_for_lichess(self, page: str) -> None:
        try:
            window.location.assign(self._sign_in.authorization_address(page))
        except SiteError as error:
            self._say(str(error))

    def _token_form(self, *, is_file: bool) -> Element:
        box = el("input", type="password", autocomplete="off", required=True, maxlength=600)
        keep = switch("Keep me signed in on this device", not is_file)
        send = el("button.button", "Sign in", type="submit")
        if is_file:
            send.classList.add("primary")

        async def sign_in() -> None:
            send.disabled = True
            try:
                await self._sign_in.use_token(box.value, keep=find(keep, "input").checked)
            except SiteError as error:
                self._say(str(error))
            finally:
                send.disabled = False

        def submit(event: Event) -> Awaitable[None]:
            event.preventDefault()
            return sign_in()

        make = el("a", "Make a token on Lichess", href=TOKEN_FORM, target="_blank", rel="noreferrer")
        return el(
            "form.stack",
            el("p", make, ". The form is filled in: press Create, and copy the token."),
            el("div.with-button", field("Your token", box), send),
            el("div.explained", keep, el("p.muted", _WHY_NOT_KEPT) if is_file else None),
            on_submit=submit,
        )
