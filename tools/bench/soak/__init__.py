"""`bench soak`: whether the app holds up under long and careless use."""

import argparse

from tools.bench.soak import actions, memory, responsiveness
from tools.build.site import build
from tools.chromium import chromium
from tools.driver import PEER_FLAGS
from tools.stand_in.server import loopback

_PARTS = ("actions", "memory", "response")


def main(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(prog="run.py bench soak", description=__doc__)
    parser.add_argument("part", nargs="?", choices=_PARTS, help="only this part")
    parser.add_argument("--actions", type=int, default=2000)
    parser.add_argument("--games", type=int, default=50)
    parser.add_argument("--cores", type=int, help="as the page sees them; 1 gives a phone's one analyst")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args(arguments)
    parts = [options.part] if options.part else _PARTS
    build()
    faults: list[str] = []
    with loopback() as sites, chromium([*PEER_FLAGS, *memory.FLAGS, *sites.chromium_flags]) as browser:
        if "actions" in parts:
            faults += actions.run(browser, sites, options.actions, options.seed)
        if "memory" in parts:
            faults += memory.run(browser, options.games, options.cores)
        if "response" in parts:
            faults += responsiveness.run(browser)
    for fault in faults:
        print(f"FAULT: {fault}")
    return 1 if faults else 0
