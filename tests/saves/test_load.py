import asyncio

import pytest

from tests.benchmarks.load import play_through_faults, two_sites
from tests.benchmarks.load_players import FAULTS, START


@pytest.mark.slow
def test_bankrolls_equal_the_results_shown_through_a_crash_and_a_bad_network(tmp_path):
    with two_sites(tmp_path) as sites:
        network, crowd = asyncio.run(play_through_faults(sites, players=5, moves=250))
        assert "POST /blackjack 303" in sites[0].log, "the restarted site was never used"
    assert set(network.faults) >= set(FAULTS)
    assert set(network.codes) == {200, 303}
    for player in crowd:
        assert player.errors == []
        assert any(player.results)
        assert player.table.bankroll == START + sum(player.results)
