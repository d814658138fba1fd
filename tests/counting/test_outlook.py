import numpy as np
import pytest

from webapp.counting import Outlook


def outlook(gain, bankroll=1000.0):
    return Outlook(gain, 0.01, 30, 0, 20, 0, bankroll)


def test_the_chance_of_ruin_grows_to_the_risk_of_ruin():
    chances = [outlook(0.2).chance_below(0, rounds) for rounds in (10, 10_000, 10**9)]
    assert chances[0] < 1e-9 < chances[1] < chances[2]
    assert chances[2] == pytest.approx(outlook(0.2).risk_of_ruin)


@pytest.mark.parametrize("gain", [0.2, -0.3])
def test_a_bankrolls_range_matches_players_who_stop_when_ruined(gain):
    steps = np.random.default_rng(1).normal(gain, 30, (2000, 2000))
    paths = 1000 + steps.cumsum(axis=1)
    ends = np.where(paths.min(axis=1) <= 0, 0, paths[:, -1])
    assert outlook(gain).chance_below(1000, 2000) == pytest.approx((ends <= 1000).mean(), abs=0.04)
    assert outlook(gain).bankroll_after(2000, 0.1) == 0
    assert outlook(gain).bankroll_after(2000, 0.9) == pytest.approx(
        np.quantile(ends, 0.9), rel=0.07
    )


def test_a_huge_bankroll_in_a_losing_game_does_not_overflow():
    assert outlook(-1, bankroll=1e9).bankroll_after(10_000, 0.5) == pytest.approx(1e9 - 10_000)
