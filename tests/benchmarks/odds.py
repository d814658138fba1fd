"""The speed and memory of the odds engine, in CPU time."""

import itertools
import multiprocessing
import random
import resource
import statistics
import sys
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from functools import partial

from tests.benchmarks.floor import cpu_seconds, floor_seconds
from tests.odds.plain import Plain
from webapp.odds import action_values, house_edge, strategy_chart
from webapp.odds.engine import first_hands
from webapp.odds.engine.hand_graph import graph_from
from webapp.odds.parsing import read_situation
from webapp.rules.blackjack.table_rules import Rules

HANDS = 3000
CHANGES = {
    "decks": [1],
    "dealer_hits_soft_17": [True],
    "blackjack_pays": ["6:5", "1:1"],
    "double_on": ["9-11", "10-11"],
    "double_after_split": [False],
    "max_hands": [1, 2, 3],
    "resplit_aces": [True],
    "late_surrender": [False],
}


def in_new_process(action):
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(action).result()


def hand_times():
    """Time random first hands at random depths, from the text of the cards to the values."""
    chance, rules, shoe, times = random.Random(1), Rules(), list("A23456789TTTT" * 24), []
    for _ in range(HANDS):
        chance.shuffle(shoe)
        cards = "".join(shoe[: 3 + chance.randrange(int(len(shoe) * rules.penetration))])
        times.append(cpu_seconds(partial(action_values, rules, cards[:2], cards[2], cards[3:])))
    return statistics.median(times), statistics.quantiles(times, n=100)[-1]


def twos_against_a_two():
    rules = Rules(max_hands=2)
    hand, upcard, unseen = read_situation(rules, "22", "2")
    plain = cpu_seconds(lambda: Plain(rules, upcard).values(hand, unseen))
    graph_from.cache_clear()
    first, *later = (cpu_seconds(lambda: action_values(rules, "22", "2")) for _ in range(16))
    return first, statistics.median(later), plain


def first_edge():
    """Time the first edge of a process, which also lays out the hands."""
    return cpu_seconds(lambda: house_edge(Rules()))


def uncached(action):
    times = []
    for _ in range(7):
        first_hands._of_fresh_shoe.cache_clear()
        first_hands._of_used_shoe.cache_clear()
        times.append(cpu_seconds(action))
    return statistics.median(times)


def chart_with_changes():
    rules = Rules()
    strategy_chart(rules)
    house_edge(rules)
    house_edge(rules.changed({"dealer_peeks": False, "late_surrender": False}))
    for name, values in CHANGES.items():
        for value in values:
            house_edge(rules.changed({name: value}))


def megabytes_after_fifty_rule_sets():
    def everything(numbered):
        number, (decks, hits, hands) = numbered
        rules = Rules(decks=decks, dealer_hits_soft_17=hits, max_hands=hands)
        strategy_chart(rules)
        house_edge(rules)
        house_edge(rules, removed="T" * (number % 16) + "5")
        for card in "A23456789T":
            action_values(rules, card * 2, "2")

    tables = list(itertools.product(range(1, 9), (False, True), range(1, 5)))
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(everything, enumerate(random.Random(1).sample(tables, 50))))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak / (2**20 if sys.platform == "darwin" else 2**10)


def main():
    # First, because a new process starts with its parent's peak.
    megabytes = in_new_process(megabytes_after_fifty_rule_sets)
    floor = floor_seconds()
    print(f"{'Floor':<44}{floor * 1000:8.2f} ms")

    def show(label, seconds, target=None):
        goal = f"  (target: at most {target:,})" if target else ""
        print(f"{label:<44}{seconds * 1000:8.2f} ms {seconds / floor:8.2f} floors{goal}")

    median, p99 = hand_times()
    show("One hand, median", median, 1.5)
    show("One hand, p99", p99, 30)
    first_edges = [in_new_process(first_edge) for _ in range(5)]
    show("House edge, first in a process", statistics.median(first_edges), 1000)
    show("House edge, a new shoe", uncached(lambda: house_edge(Rules())), 1000)
    show("House edge, a known shoe", cpu_seconds(lambda: house_edge(Rules(max_hands=3)), 20))
    show("Chart and 13 rule changes, new shoes", uncached(chart_with_changes))
    show("Chart and 13 rule changes, known shoes", cpu_seconds(chart_with_changes, 5))
    first, later, plain = twos_against_a_two()
    print(
        f"2,2 against 2: {later * 1000:.1f} ms ({first * 1000:.1f} ms the first time), plain "
        f"recursion {plain * 1000:,.0f} ms: {plain / later:,.0f} times faster "
        f"({plain / first:,.0f} the first time; target: at least 100)"
    )
    print(f"Peak memory, fifty rule sets on two threads: {megabytes:.0f} MB (target: under 200)")


if __name__ == "__main__":
    main()
