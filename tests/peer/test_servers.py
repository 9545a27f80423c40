import pytest

from app.peer.endpoint import Endpoint
from app.peer.servers import KeptServers, Servers, why_no_connection
from tests.tab import Tab


def endpoint(*kinds):
    return Endpoint(
        "user", "password", "00" * 32, "actpass", tuple(f"1 127.0.0.1 9 typ {kind}" for kind in kinds)
    )


def test_by_default_there_is_no_server():
    assert Servers().ice_servers() == Servers(" ", " ", "user").ice_servers() == []


def test_addresses_may_be_typed_loosely():
    assert Servers(" LocalHost:3478 ", "turns:[::1]?transport=tcp", "me", "secret").ice_servers() == [
        {"urls": "stun:localhost:3478"},
        {"urls": "turns:[::1]?transport=tcp", "username": "me", "credential": "secret"},
    ]


@pytest.mark.parametrize(
    "typed", ["http://localhost", "turn:localhost", "localhost:70000", "local host", "stun:"]
)
def test_a_bad_address_is_named(typed):
    with pytest.raises(ValueError, match="STUN server's address"):
        Servers(stun=typed).ice_servers()


def test_a_relay_needs_credentials():
    with pytest.raises(ValueError, match="user name and a password"):
        Servers(turn="localhost").ice_servers()


def test_a_server_works_if_it_gave_its_kind_of_address():
    found = endpoint("host", "srflx")
    assert Servers(stun="localhost").verdict(found)[0]
    assert not Servers(turn="localhost").verdict(found)[0]
    assert not Servers(stun="localhost").verdict(endpoint("host"))[0]


@pytest.mark.parametrize(
    ("own", "other", "cause"),
    [
        (["host"], [], "no network"),
        (["srflx"], ["host"], "different networks"),
        (["srflx"], ["srflx"], "blocks direct"),
        (["host"], ["relay"], "too old"),
    ],
)
def test_the_cause_of_no_connection(own, other, cause):
    assert cause in why_no_connection(endpoint(*own), endpoint(*other))


@pytest.mark.parametrize(
    ("is_file", "says_so", "is_stored"), [(True, False, False), (True, True, True), (False, False, True)]
)
async def test_from_a_file_the_password_is_stored_only_if_the_person_says_so(is_file, says_so, is_stored):
    store, servers = (
        Tab().store,
        Servers(turn="example.org", user="me", password="secret", keeps_password=says_so),
    )
    store.document("device").set("servers", vars(servers))
    assert KeptServers(store, is_file=is_file).read() == servers
    assert ("secret" in str(store.document("device").entries())) == is_stored
