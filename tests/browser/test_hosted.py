import shutil

from playwright.sync_api import expect

from tools.build.site import static_site
from tools.chromium import serve
from tools.paths import DIST
from tools.transfer import bytes_before_first_move

TAKEN_OVER = "navigator.serviceWorker.controller !== null"


def payloads():
    """The built payloads, as `static_site` takes them."""
    return dict(path.read_text().split('"')[1::2] for path in DIST.glob("payloads/*"))


def test_sizes(new_tab, hosted):
    app = new_tab(base=hosted, service_workers="block")
    assert 5e6 < bytes_before_first_move(app) <= 7.5e6
    assert (
        app.page.evaluate("async () => (await kibitz.python()).FS.readdir('/').includes('app.zip')") is False
    )
    assert (DIST / "kibitz.html").stat().st_size <= 20e6


def test_a_screen_opens_although_its_code_has_not_arrived_in_the_background(new_tab, hosted):
    app = new_tab(base=hosted, service_workers="block")
    app.page.route(
        "**/{library,app}.*.js",
        lambda route: None if route.request.resource_type == "script" else route.fallback(),
    )
    app.page.goto(hosted, wait_until="commit")
    app.wait_until_ready().go("Games")
    expect(app.page.get_by_role("heading", name="Games", exact=True)).to_be_visible()


def test_it_opens_offline_from_a_host_that_redirects_the_folder(visit):
    with serve(DIST, redirects=True) as address:
        app = visit(base=address)
        assert app.page.url.startswith(f"{address}index.html")
        app.page.wait_for_function(TAKEN_OVER)
    app.open().play("e4")
    expect(app.moves).to_have_count(2)


def test_it_installs_works_offline_and_updates_without_mixing_versions(visit, tmp_path):
    site = shutil.copytree(DIST, tmp_path / "site", ignore=shutil.ignore_patterns("kibitz.html"))
    with serve(site) as address:
        app = visit(base=address)
        app.page.wait_for_function(TAKEN_OVER)
        session = app.page.context.new_cdp_session(app.page)
        errors = session.send("Page.getInstallabilityErrors")["installabilityErrors"]
        assert {error["errorId"] for error in errors} <= {"in-incognito"}

        shutil.rmtree(site / "payloads")
        (site / "index.html").unlink()
        app.reload().play("e4")
        expect(app.moves).to_have_count(2)

        # The next version has a Stockfish that cannot start.
        (site / "payloads").mkdir()
        for name, content in static_site({**payloads(), "stockfish-wasm": "AAAA"}).items():
            (site / name).write_bytes(content.encode() if isinstance(content, str) else content)
        old = app.page.evaluate("kibitzManifest.site")
        app.page.evaluate("navigator.serviceWorker.ready.then((registration) => { registration.update(); })")
        expect(app.page.get_by_text("A new version of Kibitz is ready")).to_be_visible()
        app.switch_help("Evaluation")
        expect(app.page.locator(".evaluation-bar")).not_to_be_empty()
        expect(app.page.get_by_text("stands in")).to_have_count(0)
        app.switch_help("Evaluation")

        app.reload()
        assert app.page.evaluate("kibitzManifest.site") != old
        expect(app.moves).to_have_count(2)
