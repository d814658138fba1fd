import pytest

from tests.reference import document
from tests.rules.playthroughs import GAMES, playthrough


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("name", GAMES)
def test_a_seeded_solo_game_plays_and_saves_as_it_was_released(name, seed):
    assert playthrough(name, seed) == document("playthroughs.json")[name][seed]
