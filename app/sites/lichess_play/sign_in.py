"""A profile's Lichess account. Its token lies outside the store's records, so no backup or export has it."""

import base64
import contextlib
import hashlib
import json
import re
import secrets
from dataclasses import asdict, dataclass, field, replace
from urllib.parse import parse_qsl, urlencode

from app.core.signals import Signal
from app.sites.client import Call, Client, Json, SiteError, Trouble
from app.sites.http import LICHESS
from app.store.backend import Backend, StorageError
from app.store.envelope import MALFORMED
from app.wording.sites import NOT_REVOKED

_PENDING_KEY = "kibitz-lichess:signing-in"
_CLIENT = "kibitz"
_SCOPE = "board:play"  # it covers seeks, challenges, events and play
_TOKEN = re.compile(r"[A-Za-z0-9_-]{1,512}")
_SPEEDS = ("bullet", "blitz", "rapid", "classical", "correspondence")
TOKEN_FORM = f"{LICHESS.address}/account/oauth/token/create?scopes[]={_SCOPE}&description=Kibitz"


@dataclass(frozen=True)
class Account:
    """`ratings` is by speed, for those that were played."""

    name: str
    ratings: dict[str, int]
    token: str = field(repr=False)

    @property
    def id(self) -> str:
        return self.name.lower()


class SignIn:
    """`client` speaks as the account, and signs it out when Lichess refuses its token."""

    def __init__(self, anonymous: Client, storage: Backend, key: str) -> None:
        self._anonymous = anonymous
        self._storage = storage
        self._key = key
        self._unkept: Account | None = None
        self.has_lapsed = False
        self.changed: Signal[[]] = Signal()
        self.client = replace(
            anonymous, token=lambda: self.account.token if self.account else "", on_signed_out=self._lapse
        )

    @property
    def account(self) -> Account | None:
        if self._unkept:
            return self._unkept
        with contextlib.suppress(*MALFORMED):
            kept = json.loads(self._storage.get(self._key) or "")
            ratings = {speed: int(rating) for speed, rating in kept["ratings"].items()}
            return Account(str(kept["name"]), ratings, str(kept["token"]))
        return None

    def authorization_address(self, page: str) -> str:
        """Where to send the person. Lichess sends them back to `page`, with a query for `finish`."""
        verifier, state = secrets.token_urlsafe(48), secrets.token_urlsafe(16)
        try:
            self._storage.set(_PENDING_KEY, json.dumps([verifier, state, page]))
        except StorageError as error:
            raise SiteError(f"{error} Use a token of your own instead.") from None
        challenge = base64.urlsafe_b64encode(hashlib.sha256(verifier.encode()).digest()).rstrip(b"=")
        query = {"response_type": "code", "client_id": _CLIENT, "redirect_uri": page, "scope": _SCOPE}
        query |= {"code_challenge_method": "S256", "code_challenge": challenge.decode(), "state": state}
        return f"{LICHESS.address}/oauth?{urlencode(query)}"

    async def finish(self, query: str) -> None:
        answer = dict(parse_qsl(query))
        verifier, state, page = json.loads(self._storage.get(_PENDING_KEY) or "[null, null, null]")
        if not state or answer.get("state") != state:
            raise SiteError("This answer belongs to no sign-in that was begun here. Sign in again.")
        self._storage.remove(_PENDING_KEY)
        if "code" not in answer:
            raise SiteError("The sign-in was cancelled. Nothing was shared.")
        form = {"grant_type": "authorization_code", "code": answer["code"], "code_verifier": verifier}
        form |= {"redirect_uri": page, "client_id": _CLIENT}
        granted = await self._anonymous.call(Call.ACCOUNT, "POST", "/api/token", form)
        await self.use_token(str(granted.get("access_token", "")), keep=True)

    async def use_token(self, typed: str, *, keep: bool) -> None:
        """Unless kept, it lasts only while this page is open."""
        token = typed.strip().strip("\"'").removeprefix("Bearer ")
        if not _TOKEN.fullmatch(token):
            raise SiteError("This is not a token. One begins with lip_, and has only letters and digits.")
        try:
            about = await self._call_with(token, "GET", "/api/account")
        except SiteError as error:
            if error.trouble is not Trouble.FORBIDDEN:
                raise
            raise SiteError("Lichess does not know this token. Copy all of it, or make a new one.") from None
        self.has_lapsed = False
        self._hold(_account(about, token), keep=keep)

    async def refresh(self) -> None:
        """Read the ratings again."""
        if account := self.account:
            about = await self.client.call(Call.ACCOUNT, "GET", "/api/account")
            if self.account == account:
                self._hold(_account(about, account.token), keep=self._unkept is None)

    async def sign_out(self) -> None:
        """The token is forgotten at once. A `SiteError` means that it could not be revoked as well."""
        if account := self.account:
            self._hold(None, keep=False)
            try:
                await self._call_with(account.token, "DELETE", "/api/token")
            except SiteError as error:
                if error.trouble is not Trouble.FORBIDDEN:
                    raise SiteError(NOT_REVOKED, error.trouble) from None

    async def _call_with(self, token: str, method: str, path: str) -> Json:
        return await replace(self._anonymous, token=lambda: token).call(Call.ACCOUNT, method, path)

    def _lapse(self) -> None:
        if self.account:
            self.has_lapsed = True
            self._hold(None, keep=False)

    def _hold(self, account: Account | None, *, keep: bool) -> None:
        self._unkept = account
        if account and keep:
            with contextlib.suppress(StorageError):
                self._storage.set(self._key, json.dumps(asdict(account)))
                self._unkept = None
        else:
            self._storage.remove(self._key)
        self.changed.emit()


def _account(about: Json, token: str) -> Account:
    try:
        perfs = about.get("perfs", {})
        ratings = {
            speed: int(perfs[speed]["rating"]) for speed in _SPEEDS if perfs.get(speed, {}).get("games")
        }
        return Account(str(about["username"]), ratings, token)
    except MALFORMED:
        raise SiteError("Lichess gave an answer that Kibitz does not understand.") from None
