import time

import pytest

from tests.browser.firefox import FIREFOX, firefox
from tools.driver import FILE_URL
from tools.stand_in.lichess_board import LichessBoard

pytestmark = pytest.mark.skipif(not FIREFOX, reason="Firefox is not installed; KIBITZ_FIREFOX can name it")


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


def test_a_seek_lasts_though_firefox_tells_of_no_answer_for_ten_seconds(tmp_path, sites):
    sites.stand_ins.append(lichess := LichessBoard("Ada", "Bob"))
    with firefox(tmp_path, sites) as browser:
        browser.send("WebDriver:Navigate", url=f"{FILE_URL}#lichess")
        browser.send("WebDriver:ElementSendKeys", id=browser.find("[type=password]"), text="lip_Ada\ue007")
        browser.click("//button[.='Find an opponent']")
        for _ in range(300):
            if "Ada" in lichess.seeks:
                break
            time.sleep(0.1)
        time.sleep(11)
        assert lichess.streams["Ada", "seek"].is_open
        sites.call(lichess.seek, "Bob", {"time": "10", "increment": "0"})
        assert "for a first move" in browser.text(".connection:not([hidden])")
