import pytest

from tools.chromium import chromium, serve
from tools.driver import FILE_URL, PEER_FLAGS, Driver
from tools.paths import DIST
from tools.stand_in.server import HOSTS, loopback

# A test's page is gone before optimised WebAssembly would repay its compiling, which is half of all the work.
NO_OPTIMISING = "--js-flags=--no-wasm-dynamic-tiering --no-wasm-tier-up"


@pytest.fixture(scope="package")
def server():
    with loopback() as running:
        yield running


@pytest.fixture
def sites(server):
    """Append stand-ins to its `stand_ins`, and give it to `visit` as `sites`."""
    yield server
    server.stand_ins.clear()
    server.requests.clear()


@pytest.fixture(scope="package")
def browser(server):
    # Playwright keeps an event loop running, so it must stop before a test calls asyncio.run.
    with chromium([*PEER_FLAGS, NO_OPTIMISING, *server.chromium_flags]) as running:
        yield running


@pytest.fixture(scope="session")
def hosted():
    """The address of dist/, in a sub-path of a plain server."""
    with serve(DIST) as address:
        yield address


@pytest.fixture
def new_tab(browser):
    """Makes drivers that have not opened the app yet. Any fault in one fails the test."""
    drivers = []

    def make(*, base=FILE_URL, saves=None, beside=None, sites=None, **options):
        if beside:
            drivers.append(Driver(beside.page.context.new_page(), beside.base))
        else:
            drivers.append(
                Driver.in_new_context(browser, base, saves, ignore_https_errors=bool(sites), **options)
            )
        drivers[-1].allowed_hosts = HOSTS if sites else ()
        return drivers[-1]

    yield make
    faults = [fault for driver in drivers for fault in driver.faults]
    for context in browser.contexts:
        context.close()
    assert not faults, "\n".join(faults)


@pytest.fixture
def visit(new_tab):
    """`visit("games", saves=Saves(game), **PHONE)` opens the app in a fresh browser profile."""
    return lambda address="", **options: new_tab(**options).open(address)
