from math import inf

import numpy as np
import pytest

from webapp.shuffle_lab.chi_square import (
    agreement,
    fairness,
    fit,
    shuffles_to_see,
    tabulate,
    tail,
)
from webapp.shuffle_lab.exact import destinations, order_counts


def fair_tables(cards, shuffles, runs):
    rng, decks = np.random.default_rng(1), np.tile(np.arange(cards), (shuffles, 1))
    return [tabulate(rng.permuted(decks, axis=1)) for _ in range(runs)]


def small_tables(shuffle, cards, passes, shuffles, runs):
    counts = order_counts(shuffle, cards, passes)
    ways = np.array(list(counts.values()))
    drawn = np.random.default_rng(1).multinomial(shuffles, ways / ways.sum(), runs)
    return np.tensordot(drawn, [tabulate(np.array([order])) for order in counts], 1)


@pytest.mark.parametrize(
    ("statistic", "freedom", "chance"),
    [
        (0, 4, 1),
        (3.841459, 1, 0.05),
        (9.210340, 2, 0.01),
        (21.665994, 9, 0.01),
        (3.940299, 10, 0.95),
        (149.449253, 100, 0.001),
        (1e6, 2601, 0),
    ],
)
def test_the_tail_matches_the_usual_table(statistic, freedom, chance):
    assert tail(statistic, freedom) == pytest.approx(chance, rel=1e-6)


def test_a_table_has_a_row_for_each_start_and_a_column_for_each_end():
    assert tabulate(np.array([[1, 2, 0], [1, 0, 2]])).tolist() == [[0, 1, 1], [2, 0, 0], [0, 1, 1]]


@pytest.mark.parametrize(("cards", "runs"), [(3, 4000), (52, 300)])
def test_fair_shuffles_give_evenly_spread_chances_and_about_one_alarm_in_100(cards, runs):
    verdicts = [fairness(table) for table in fair_tables(cards, 500, runs)]
    for level in (0.01, 0.1, 0.5):
        share = np.mean([verdict.chance < level for verdict in verdicts])
        assert share == pytest.approx(level, abs=3 * (level * (1 - level) / runs) ** 0.5)


def test_the_advised_sample_size_catches_the_bias_about_half_the_time():
    shuffles = round(shuffles_to_see(destinations("swap", 4, 1).excess))
    tables = small_tables("swap", 4, 1, shuffles, 1000)
    assert 0.4 < np.mean([fairness(table).rejects for table in tables]) < 0.6


def test_no_sample_is_large_enough_to_see_bias_in_fisher_yates():
    assert shuffles_to_see(destinations("fisher-yates", 52, 1).excess) == inf


@pytest.mark.parametrize("shuffle", ["swap", "riffle"])
def test_a_biased_shuffle_seldom_strays_from_its_own_exact_figures(shuffle):
    chances = destinations(shuffle, 4, 1).chances
    tables = small_tables(shuffle, 4, 1, 5000, 2000)
    assert np.mean([agreement(table, chances).rejects for table in tables]) < 0.017


def test_a_sample_strays_from_the_exact_figures_of_another_shuffle():
    chances = destinations("swap", 52, 1).chances
    assert all(agreement(table, chances).rejects for table in fair_tables(52, 5000, 5))


def test_cells_that_expect_little_are_pooled_with_their_neighbours():
    verdict = fit([1, 24, 50, 24, 1], [1e-6, 20, 60, 20, 1e-6])
    assert (verdict.freedom, verdict.rejects) == (2, False)
    assert verdict.statistic == pytest.approx(25 / 20 + 100 / 60 + 25 / 20, rel=1e-5)


def test_one_impossible_result_is_enough_to_reject():
    assert fit([50, 49, 1], [50, 50, 0]).rejects
    assert not fit([50, 50, 0], [50, 50, 0]).rejects
