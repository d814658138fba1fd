"""What is checked of a page as it stands: its layout, and what axe makes of it."""

from collections import defaultdict
from itertools import product
from pathlib import Path

from axe_playwright_python.sync_playwright import Axe

from tests.browser.players import LAPTOP, NARROW_PHONE, PHONE, PHONE_ON_ITS_SIDE

FAULTS = (Path(__file__).parent / "faults.js").read_text("utf-8")

# Axe passes over text on a gradient, so the felt is painted all over in its palest green.
RUN_AXE = """async () => {
  for (const felt of document.querySelectorAll(".felt")) {
    const palest = getComputedStyle(felt).backgroundImage.match(/rgb\\(.*?\\)/);
    if (palest) felt.style.background = palest[0];
  }
  const { violations } = await axe.run({ resultTypes: ["violations"] });
  return violations.flatMap(({ id, nodes }) =>
    nodes.map((it) => `${id}: ${it.html} ${it.failureSummary}`));
}"""


def layout(page, screen, table=False, scrolls=False):
    """Fail on any fault of layout on this screen, and give the places of a table's buttons.

    A table must fit the screen, unless it `scrolls`.
    """
    if page.viewport_size != screen:
        page.set_viewport_size(screen)
    found = page.evaluate(FAULTS, {"table": table, "scrolls": scrolls})
    assert not found["faults"], f"{page.title()} at {screen}: {found['faults']}"
    return found.get("places")


def audit(player):
    """Check the layout on four screens, and run axe on a dark laptop and a light phone."""
    page = player.page
    if not page.evaluate("'axe' in window"):
        page.evaluate(Axe().axe_script)
    layout(page, NARROW_PHONE)
    layout(page, PHONE_ON_ITS_SIDE)
    for screen, scheme in ((LAPTOP, "dark"), (PHONE, "light")):
        page.emulate_media(color_scheme=scheme)
        layout(page, screen)
        violations = page.evaluate(RUN_AXE)
        assert not violations, f"{page.title()} in {scheme}: {violations}"


class Watcher:
    """Checks now and after each of a player's moves that the game fits, and no button has moved."""

    def __init__(self, player, screens=(LAPTOP, PHONE)):
        self._page, self._screens = player.page, screens
        self._places = defaultdict(dict)
        player.after_each_move = self.look
        self.look()

    def look(self):
        # The present screen goes first, which saves a resize.
        for screen in sorted(self._screens, key=self._page.viewport_size.__ne__):
            known = self._places[str(screen)]
            for move, place in layout(self._page, screen, table=True).items():
                assert known.setdefault(move, place) == place, f"{move} has moved at {screen}"

    def sharing_a_place_with(self, move):
        """Give the other buttons that have ever been where this one is."""
        return {
            other
            for known in self._places.values()
            for (one, a), (other, b) in product(known.items(), repeat=2)
            if one == move != other and a[0] < b[2] and b[0] < a[2] and a[1] < b[3] and b[1] < a[3]
        }
