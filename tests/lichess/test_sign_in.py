from urllib.parse import urlsplit

import pytest

from app.controllers.lichess.lobby import LobbyController
from app.sites.client import SiteError
from app.sites.http import Request
from app.store.backup import make_backup
from tests.lichess.site import Site
from tests.tab import Tab, wait

PAGE = "https://example.org/kibitz/"


async def answer_of(site, tab):
    reply = await site(Request(tab.opened.lichess.sign_in.authorization_address(PAGE)))
    assert reply.headers["Location"].startswith(PAGE)
    return urlsplit(reply.headers["Location"]).query


async def test_nothing_is_sent_before_signing_in():
    site = Site()
    tab = site.connect(Tab())
    assert tab.opened.lichess.account is None
    await wait()
    assert not site.requests


async def test_a_sign_in_comes_back_to_a_new_page_and_shows_the_ratings():
    site = Site()
    tab = site.connect(Tab())
    answer = await answer_of(site, tab)
    tab = site.reloaded(tab)
    await tab.opened.lichess.sign_in.finish(answer)
    account = site.reloaded(tab).opened.lichess.account
    assert (account.name, account.ratings) == ("Ada", {"rapid": 1500})


async def test_an_answer_counts_once_and_only_where_the_sign_in_began():
    site = Site()
    tab, other = site.connect(Tab()), site.connect(Tab())
    answer = await answer_of(site, tab)
    await answer_of(site, other)
    with pytest.raises(SiteError, match="no sign-in that was begun here"):
        await other.opened.lichess.sign_in.finish(answer)
    await tab.opened.lichess.sign_in.finish(answer)
    with pytest.raises(SiteError, match="no sign-in that was begun here"):
        await tab.opened.lichess.sign_in.finish(answer)


async def test_a_cancelled_sign_in_says_so():
    site = Site()
    site.approver, tab = None, site.connect(Tab())
    with pytest.raises(SiteError, match="cancelled"):
        await tab.opened.lichess.sign_in.finish(await answer_of(site, tab))


@pytest.mark.parametrize("typed", [" lip_Ada\n", '"lip_Ada"', "Bearer lip_Ada"])
async def test_a_token_is_taken_as_people_paste_it(typed):
    tab = Site().connect(Tab())
    await tab.opened.lichess.sign_in.use_token(typed, keep=True)
    assert tab.opened.lichess.account.name == "Ada"


@pytest.mark.parametrize(("typed", "cause"), [("lip_Eve", "does not know"), ("lip é\r\nX: y", "not a token")])
async def test_a_bad_token_is_refused_without_being_repeated(typed, cause):
    with pytest.raises(SiteError, match=cause) as refusal:
        await Site().connect(Tab()).opened.lichess.sign_in.use_token(typed, keep=True)
    assert typed not in str(refusal.value)


async def test_a_token_is_stored_only_when_asked():
    tab = Site().connect(Tab())
    await tab.opened.lichess.sign_in.use_token("lip_Ada", keep=False)
    await tab.opened.lichess.sign_in.refresh()
    assert tab.opened.lichess.account and "lip_Ada" not in str(tab.backend.items)


async def test_the_token_is_in_no_backup_address_or_report():
    site = Site()
    tab = await site.signed_in()
    LobbyController(tab, tab.enter())
    await wait()
    assert "lip_Ada" in str(tab.backend.items)
    told = [await make_backup(tab.store), repr(tab.opened.lichess.account), *map(repr, site.requests)]
    assert "lip_Ada" not in str(told)


async def test_signing_out_revokes_the_token_for_every_tab():
    site = Site()
    tab = await site.signed_in()
    beside = site.connect(Tab(beside=tab))
    await tab.opened.lichess.sign_in.sign_out()
    assert "lip_Ada" not in site.tokens and beside.opened.lichess.account is None


async def test_a_revoked_token_leads_back_to_signing_in():
    site = Site()
    tab = await site.signed_in()
    del site.tokens["lip_Ada"]
    LobbyController(tab, tab.enter())
    await wait()
    assert tab.opened.lichess.account is None and tab.opened.lichess.sign_in.has_lapsed


async def test_another_profile_has_its_own_account():
    tab = await Site().signed_in()
    tab.switch_profile(tab.store.create_profile("Sister").id)
    assert tab.opened.lichess.account is None
