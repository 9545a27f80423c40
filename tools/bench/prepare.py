"""`bench prepare`: how soon an opponent's tree shows in Chromium, from a file."""

import argparse
import itertools
import lzma
import re
import time

from playwright.sync_api import expect

from tools.chromium import chromium
from tools.driver import Driver
from tools.paths import add_data_argument


def main(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser(prog="run.py bench prepare", description=__doc__)
    add_data_argument(parser, "--pgn", "evaluated_games.pgn.xz")
    parser.add_argument("--games", type=int, default=2000)
    options = parser.parse_args(arguments)
    games = re.split(r"(?=\[Event )", lzma.decompress(options.pgn.read_bytes()).decode())[
        1 : options.games + 1
    ]
    # They are many people's, so they share far fewer lines than one player's do.
    text = "".join(
        re.sub(rf'\[{side} ".*"\]', f'[{side} "Rival"]', game)
        for game, side in zip(games, itertools.cycle(("White", "Black")))
    )
    with chromium() as browser:
        driver = Driver.in_new_context(browser).open("prepare")
        page, start = driver.page, time.perf_counter()
        file = {"name": "rival.pgn", "mimeType": "text/plain", "buffer": text.encode()}
        page.locator("input[type=file]").set_input_files(file)  # type: ignore[arg-type]
        page.get_by_role("button", name="Prepare", exact=True).press("Enter")
        page.locator("tbody .result-bar").first.wait_for()
        shown = time.perf_counter() - start
        print(f"{len(games):,} games, {len(text) / 1e6:.1f} MB: {driver.status.inner_text()}")
        page.get_by_text("The engine is checking").wait_for()
        whole = time.perf_counter() - start
        expect(page.get_by_text("The engine is checking")).to_have_count(0, timeout=600_000)
        print(f"From choosing the file: the tree shows after {shown:.1f} s (target 10),", end=" ")
        print(f"is whole after {whole:.1f} s, and is checked after {time.perf_counter() - start:.0f} s")
