from collections import Counter
from fractions import Fraction
from itertools import combinations, permutations, product
from math import factorial

import numpy as np
import pytest

from tests.reference import document
from webapp.rules.shuffling.algorithms import SHUFFLES
from webapp.shuffle_lab.exact import destinations, order_counts, riffle_distance

BIAS = document("shuffle_bias.json")


def swaps(order, targets):
    order = list(order)
    for here, there in enumerate(targets):
        order[here], order[there] = order[there], order[here]
    return tuple(order)


def outcomes(shuffle, order):
    """Every equally likely result of one pass, worked out without the project's shuffles."""
    size = len(order)
    if shuffle == "fisher-yates":
        yield from permutations(order)
    elif shuffle == "swap":
        yield from (swaps(order, targets) for targets in product(range(size), repeat=size))
    else:
        for cut in range(size + 1):
            for places in combinations(range(size), cut):
                top, bottom = list(order[:cut]), list(order[cut:])
                yield tuple((top if place in places else bottom).pop(0) for place in range(size))


def brute_force(shuffle, cards, passes):
    counts = Counter([tuple(range(cards))])
    for _ in range(passes):
        before, counts = counts, Counter()
        for order, ways in before.items():
            for result in outcomes(shuffle, order):
                counts[result] += ways
    return counts


def exact_chances(counts, cards):
    ways = np.zeros((cards, cards), dtype=object)
    for order, count in counts.items():
        ways[list(order), range(cards)] += count
    return ways * Fraction(1, counts.total())


@pytest.mark.parametrize("cards", [3, 4])
def test_one_swap_pass_gives_each_order_as_often_as_the_reference(cards):
    counts = order_counts("swap", cards, 1)
    named = {"".join(map(str, order)): ways for order, ways in counts.items()}
    assert named == BIAS[f"swap_{cards}_cards"]


def test_one_swap_pass_of_52_cards_has_the_reference_extremes():
    exact, reference = destinations("swap", 52, 1), BIAS["swap_52_cards"]
    for end, found in (("largest", exact.likeliest), ("smallest", exact.rarest)):
        ratio = reference[f"{end}_ratio"]
        assert list(found) in reference[f"{end}_at"]
        assert (
            np.argwhere(abs(exact.chances * 52 - ratio) < 1e-9).tolist() == reference[f"{end}_at"]
        )
    assert exact.worst == pytest.approx(reference["largest_ratio"] - 1, abs=1e-9)


@pytest.mark.parametrize(("passes", "distance"), BIAS["riffle_distance_52_cards"].items())
def test_riffle_distances_match_the_reference(passes, distance):
    assert riffle_distance(52, int(passes)) == pytest.approx(distance, abs=1e-9)


@pytest.mark.parametrize("shuffle", SHUFFLES)
@pytest.mark.parametrize(("cards", "passes"), [(3, 1), (3, 2), (3, 12), (4, 1), (4, 12), (5, 1)])
def test_orders_and_destinations_match_brute_force(shuffle, cards, passes):
    counts = brute_force(shuffle, cards, passes)
    chances, exact = exact_chances(counts, cards), destinations(shuffle, cards, passes)
    assert Counter(order_counts(shuffle, cards, passes)) == counts
    assert exact.chances == pytest.approx(chances.astype(float), abs=1e-12)
    excess = (chances * cards - 1).astype(float)
    assert abs(exact.excess - excess).max() <= 1e-9 * abs(excess).max()


@pytest.mark.parametrize(("cards", "passes"), [(3, 1), (4, 5), (5, 3), (6, 2)])
def test_riffle_distances_match_brute_force(cards, passes):
    counts, fair = brute_force("riffle", cards, passes), Fraction(1, factorial(cards))
    runs = counts.total()
    gaps = (abs(Fraction(counts[order], runs) - fair) for order in permutations(range(cards)))
    assert riffle_distance(cards, passes) == float(sum(gaps) / 2)


@pytest.mark.parametrize("shuffle", SHUFFLES)
def test_every_card_ends_somewhere_and_only_fisher_yates_is_ever_fair(shuffle):
    for cards, passes in product(range(3, 53), (1, 12)):
        exact = destinations(shuffle, cards, passes)
        assert np.allclose([exact.chances.sum(axis=0), exact.chances.sum(axis=1)], 1, rtol=1e-12)
        assert (exact.worst == 0) == (shuffle == "fisher-yates")


@pytest.mark.parametrize("passes", [1, 2])
def test_the_swap_shuffle_sends_the_first_card_anywhere_alike(passes):
    assert destinations("swap", 52, passes).chances[0] == pytest.approx(1 / 52, abs=1e-12)
