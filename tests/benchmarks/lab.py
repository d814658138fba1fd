"""The shuffle lab: the cost of its heaviest pages, and how often its tests raise an alarm."""

import time

from tests.benchmarks.floor import floor_seconds
from webapp.pages.app import build_pages
from webapp.pages.lab import draw_results
from webapp.rules.shuffling.algorithms import SHUFFLES
from webapp.settings import Settings
from webapp.shuffle_lab.experiment import Experiment
from webapp.shuffle_lab.inputs import Setup

# Cards and passes that come closest to the bound on work, in both of a page's samples.
HEAVIEST = ((51, 1), (51, 3), (51, 12), (32, 2), (5, 12))

# A shuffle, its cards and passes, the samples to draw, and how often it should look biased.
TRIALS = (
    ("fisher-yates", 3, 1, 2000, "1%"),
    ("fisher-yates", 52, 1, 500, "1%"),
    ("swap", 3, 1, 300, "100%"),
    ("swap", 52, 1, 200, "100%"),
    ("riffle", 52, 1, 200, "100%"),
    ("riffle", 52, 12, 300, "1%, as its bias is too faint"),
)


def page_costs():
    floor = floor_seconds()
    print(f"Floor: {1000 * floor:.2f} ms")
    # The worker's part of a page, done in this process so that its CPU time can be read.
    with build_pages(Settings()).test_request_context():

        def cost(**setup):
            start = time.process_time()
            draw_results(Setup(**setup))
            return (time.process_time() - start) / floor

        print(f"First page, which compiles the templates: {cost():.0f} floors")
        for shuffle in SHUFFLES:
            worst = max(
                cost(shuffle=shuffle, cards=cards, passes=passes, sample=number)
                for number, (cards, passes) in enumerate(HEAVIEST, 2)
            )
            print(f"Heaviest {shuffle} page: {worst:.0f} floors")


def alarms():
    for shuffle, cards, passes, runs, target in TRIALS:
        biased = strayed = 0
        for number in range(1, runs + 1):
            positions = Experiment(shuffle, passes, cards, number).positions()
            biased += positions.fairness.rejects
            strayed += positions.agreement.rejects
        print(
            f"{shuffle}, cards={cards}, passes={passes}, of {runs} samples: "
            f"{biased} look biased (target {target}), "
            f"{strayed} stray from the exact figures (target at most 1%)"
        )


def main():
    page_costs()
    alarms()


if __name__ == "__main__":
    main()
