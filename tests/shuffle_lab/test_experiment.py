from itertools import product

import pytest

from tests.reference import rows
from webapp.rules.shuffling.algorithms import SHUFFLES, riffle, swap_shuffle
from webapp.rules.shuffling.random_stream import Stream
from webapp.shuffle_lab.chi_square import shuffles_to_see
from webapp.shuffle_lab.exact import destinations
from webapp.shuffle_lab.experiment import MAX_SAMPLE_WORK, Experiment


@pytest.mark.parametrize(("shuffle", "function"), [("swap", swap_shuffle), ("riffle", riffle)])
def test_a_sample_comes_from_the_shuffles_that_the_games_use(shuffle, function):
    rng = Stream(f"lab {shuffle} 3 2 7".encode())
    decks = ["".join(function("ABC", rng, 2)) for _ in range(5000)]
    orders = Experiment(shuffle, passes=2, cards=3, sample=7).orders()
    assert [count for _, count in orders.sampled] == list(map(decks.count, orders.names.values()))


@pytest.mark.parametrize("shuffle", SHUFFLES)
@pytest.mark.parametrize("cards", [3, 52])
def test_one_pass_is_caught_unless_it_is_fair_and_agrees_with_its_exact_figures(shuffle, cards):
    positions = Experiment(shuffle, cards=cards).positions()
    assert positions.fairness.rejects == (shuffle != "fisher-yates")
    assert not positions.agreement.rejects


def test_every_sample_is_within_the_bound_on_work_and_large_enough_to_test():
    for cards, passes in product(range(3, 53), range(1, 13)):
        shuffles = Experiment(cards=cards, passes=passes).shuffles
        assert shuffles * cards * passes <= MAX_SAMPLE_WORK
        assert shuffles / cards > 9


def test_hands_come_from_52_cards_and_are_set_against_the_exact_distribution():
    points = Experiment("fisher-yates", cards=3).points()
    hands = {int(row["points"]): int(row["hands"]) for row in rows("hcp.csv")}
    exact = {value: 5000 * count / 635_013_559_600 for value, count in hands.items()}
    assert points.expected == pytest.approx(exact, rel=1e-12)
    assert points.sampled.total == 5000
    assert not points.fairness.rejects


def test_one_riffle_shows_in_the_hands():
    assert Experiment("riffle").points().fairness.rejects


def test_the_sample_after_the_last_is_the_first():
    assert [Experiment(sample=number).next_sample for number in (1, 9999)] == [2, 1]


def test_one_swap_pass_is_sampled_far_beyond_what_it_takes_to_catch_at_every_size():
    for cards in range(3, 53):
        needed = shuffles_to_see(destinations("swap", cards, 1).excess)
        assert Experiment(cards=cards).shuffles > 5 * needed
