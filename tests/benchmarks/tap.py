"""How long after a tap new cards start to appear, in Chromium over a slow network."""

import statistics
import tempfile

from playwright.sync_api import sync_playwright

from tests.browser.conftest import LEAN, OFFLINE
from tests.browser.players import PHONE
from tests.first_visit import first_visit
from tests.servers import Site, require

LATENCY_MS = 150
TARGET_MS = LATENCY_MS + 60
MOVES = 9
THINKING_MS = 700  # just past the time in which a second tap counts as part of the first

# Each game's first page and the button that deals new cards. Any other move is not timed.
GAMES = {"/blackjack": "bet", "/hilo": "first", "/hand": "another"}

# The clock runs from the tap to the first frame that has the new cards, across a reload too.
STOPWATCH = """
const now = () => performance.timeOrigin + performance.now();
const stop = () => requestAnimationFrame(() => { window.took = now() - sessionStorage.tapped; });
addEventListener("pointerup", (event) => {
  window.took = undefined;
  sessionStorage.tapped = performance.timeOrigin + event.timeStamp;
}, true);
document.addEventListener("fairdeal:move", stop);
document.addEventListener("DOMContentLoaded", stop);
"""


def timed_taps(browser, url, move, scripted):
    context = browser.new_context(viewport=PHONE)
    context.add_init_script(STOPWATCH)
    if not scripted:
        # The stopwatch needs JavaScript, so the site's own handler is kept from seeing a form sent.
        context.add_init_script("addEventListener('submit', it => it.stopImmediatePropagation())")
    page = context.new_page()
    page.goto(url)
    network = context.new_cdp_session(page)
    network.send("Network.enable")
    slow = {"latency": LATENCY_MS, "downloadThroughput": -1, "uploadThroughput": -1}
    network.send("Network.emulateNetworkConditions", {"offline": False, **slow})
    times = []
    while len(times) < MOVES:
        deals = page.locator(f".felt [value={move}]:enabled:visible")
        is_timed = deals.count() > 0
        others = ".felt :is([value=decline], [value=stand], [value=higher], [value=new]):enabled"
        box = (deals if is_timed else page.locator(f"{others}:visible")).first.bounding_box()
        page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        page.wait_for_timeout(THINKING_MS)
        took = page.wait_for_function("() => window.took").json_value()
        times += [took] if is_timed else []
    context.close()
    return times


def main():
    with tempfile.TemporaryDirectory() as folder, Site(folder) as site, sync_playwright() as tool:
        weights = first_visit(site.test_client(), "/blackjack").values()
        unpacked, sent = (sum(side) / 1000 for side in zip(*weights, strict=True))
        print(f"A first visit to /blackjack: {unpacked:.1f} KB, and {sent:.1f} KB as sent")
        browser = tool.chromium.launch(executable_path=require("chromium"), args=OFFLINE + LEAN)
        print(f"With {LATENCY_MS} ms of latency (target with the script: {TARGET_MS} ms)")
        for path, move in GAMES.items():
            for scripted in (True, False) if path == "/blackjack" else (True,):
                times = timed_taps(browser, site.url + path, move, scripted)
                print(
                    f"{path:<12}{'script' if scripted else 'reload'}: median "
                    f"{statistics.median(times):.0f} ms, from {min(times):.0f} to {max(times):.0f}",
                    flush=True,
                )


if __name__ == "__main__":
    main()
