import pytest

from tests.browser.firefox import FIREFOX, firefox
from tools.driver import FILE_URL


@pytest.mark.skipif(not FIREFOX, reason="Firefox is not installed; KIBITZ_FIREFOX can name it")
def test_start_play_reload_and_review_from_disk(tmp_path):
    with firefox(tmp_path) as browser:
        browser.send("WebDriver:Navigate", url=FILE_URL)
        browser.find("html[data-ready]")
        browser.click('[data-square="f2"]')
        browser.click('[data-square="f3"]')
        reply = browser.text('[data-ply="2"]')
        browser.send("WebDriver:Refresh")
        browser.find("html[data-ready]")
        assert (browser.text('[data-ply="1"]'), browser.text('[data-ply="2"]')) == ("f3", reply)
        browser.click("//button[.='Resign']")
        browser.click("//dialog//button[.='Resign']")
        browser.find(".ending:not([hidden])")
        assert browser.text("#status") == "You resigned. Computer (Easy) wins!"
        browser.click("//button[.='Review game']")
        browser.find(".review-progress[hidden]")
        assert "%" in browser.text(".player-figure")
        assert browser.run("return document.querySelector('#toasts').textContent") == ""
