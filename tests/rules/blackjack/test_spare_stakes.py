from tests.tables import played, seated


def test_spare_stakes_are_the_whole_bets_that_the_bankroll_still_covers():
    assert played("8S 6H 8D TC", money=39).view().spare_stakes == 2
    assert seated("8S 6H 8D TC").view().spare_stakes == 0
