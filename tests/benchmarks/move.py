"""What a blackjack move costs through the whole site, in floors, with and without the script."""

import gzip
import re
import statistics
import tempfile
import time

from tests.benchmarks.floor import bare_move, cpu_seconds
from tests.visitor import Visitor
from webapp import create_app
from webapp.pages.common.game_page import SWAP_HEADER

BATCHES, BATCH = 20, 40
LONG_PLAY = 2_000
FIELD = re.compile(r'name="(csrf_token|step|amount)" value="(.*?)"')
FOCUSED = re.compile(r'value="(\w+)"[^>]* autofocus')
AS_A_BROWSER = {"Accept-Encoding": "gzip"}


class Player:
    """Always presses the button that has the focus. Only the requests are timed."""

    def __init__(self, app, scripted=False, **aids):
        visitor = Visitor(app)
        visitor.get("/blackjack/rules")
        self.page = visitor.press("save", **aids).response.text
        self.client, self.scripted, self.largest = visitor.client, scripted, 0

    def moves(self, count):
        spent = 0
        for _ in range(count):
            form = dict(FIELD.findall(self.page), move=FOCUSED.search(self.page)[1])
            start = time.process_time()
            response = self._send(form)
            spent += time.process_time() - start
            assert response.status_code == 200
            body = gzip.decompress(response.data) if response.content_encoding else response.data
            self.page, self.largest = body.decode(), max(self.largest, len(body))
        return spent / count

    def _send(self, form):
        if self.scripted:
            headers = {SWAP_HEADER: "1", **AS_A_BROWSER}
            return self.client.post("/blackjack", data=form, headers=headers)
        assert self.client.post("/blackjack", data=form, headers=AS_A_BROWSER).status_code == 303
        return self.client.get("/blackjack", headers=AS_A_BROWSER)


def report(label, player, bare, target=None):
    # Alternating batches keep a drifting machine from favouring either side.
    pairs = [(player.moves(BATCH), cpu_seconds(bare, BATCH)) for _ in range(BATCHES)]
    move, floor = (1000 * statistics.median(side) for side in zip(*pairs, strict=True))
    ratio = statistics.median(move / floor for move, floor in pairs)
    print(
        f"{label:<40}{move:5.2f} ms, floor {floor:4.2f} ms: {ratio:4.2f} floors"
        f"{f' (target: at most {target})' if target else ''}; "
        f"largest page {player.largest / 1000:.1f} KB"
    )


def main():
    with tempfile.TemporaryDirectory() as folder:
        app, bare = create_app({"DATA_DIR": folder}), bare_move()
        report("No script, aids off", Player(app, show_feedback=None), bare, 3.5)
        report("No script, feedback", Player(app), bare, 4.5)
        report("Script, aids off", Player(app, scripted=True, show_feedback=None), bare)
        player = Player(app, scripted=True)
        report("Script, feedback", player, bare, 3.5)
        player.moves(LONG_PLAY)
        report(f"The same, {LONG_PLAY:,} moves later", player, bare, 3.5)
        every_aid = Player(app, scripted=True, show_odds="on", show_count="on")
        report("Script, feedback, odds and count", every_aid, bare)


if __name__ == "__main__":
    main()
