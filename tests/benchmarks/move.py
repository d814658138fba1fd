"""What a blackjack move costs through the whole site, in floors, and what its pages weigh."""

import re
import statistics
import tempfile
import time

from tests.benchmarks.floor import bare_move, cpu_seconds
from tests.visitor import Visitor
from webapp import create_app

BATCHES, BATCH = 30, 100
LONG_PLAY = 10_000
FIELD = re.compile(r'name="(csrf_token|step|amount)" value="(.*?)"')
FOCUSED = re.compile(r'value="(\w+)"[^>]* autofocus')
ASSET = re.compile(r'(?:href|src)="(/static/.*?)"')


class Player:
    """Always presses the button that has the focus. Only the two requests are timed."""

    def __init__(self, app, **aids):
        visitor = Visitor(app)
        visitor.get("/blackjack/rules")
        self.page = visitor.press("save", **aids).response.text
        self.client, self.largest = visitor.client, 0

    def moves(self, count):
        spent = 0
        for _ in range(count):
            form = dict(FIELD.findall(self.page), move=FOCUSED.search(self.page)[1])
            start = time.process_time()
            assert self.client.post("/blackjack", data=form).status_code == 303
            response = self.client.get("/blackjack")
            spent += time.process_time() - start
            self.page, self.largest = response.text, max(self.largest, len(response.data))
        return spent / count


def report(label, player, bare, target=""):
    # Alternating batches keep a drifting machine from favouring either side.
    pairs = [(player.moves(BATCH), cpu_seconds(bare, BATCH)) for _ in range(BATCHES)]
    move, floor = (1000 * statistics.median(side) for side in zip(*pairs, strict=True))
    ratio = statistics.median(move / floor for move, floor in pairs)
    print(
        f"{label:<34}{move:5.2f} ms, floor {floor:4.2f} ms: {ratio:4.2f} floors{target}; "
        f"largest page {player.largest / 1000:.1f} KB"
    )


def main():
    with tempfile.TemporaryDirectory() as folder:
        app, bare = create_app({"DATA_DIR": folder}), bare_move()
        client = app.test_client()
        page = client.get("/blackjack")
        weight = len(page.data) + sum(len(client.get(url).data) for url in ASSET.findall(page.text))
        print(f"A first visit to /blackjack: {weight / 1000:.1f} KB (target: at most 60)")
        player = Player(app, show_feedback=None)
        report("Aids off, a new player", player, bare, " (target: at most 3)")
        player.moves(LONG_PLAY)
        report(f"Aids off, {LONG_PLAY:,} moves later", player, bare, " (target: at most 3)")
        report("Feedback on, as by default", Player(app), bare)
        report("Feedback, odds and count on", Player(app, show_odds="on", show_count="on"), bare)


if __name__ == "__main__":
    main()
