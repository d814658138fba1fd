"""Effects of removal, and how closely a system's tags follow them."""

import numpy as np

from webapp.counting.tags import System, Tags
from webapp.odds import house_edge
from webapp.odds.points import fresh_shoe
from webapp.rules.blackjack.hands import LETTERS
from webapp.rules.blackjack.table_rules import Rules

_PERFECT_INSURANCE_TAGS = (4,) * 9 + (-9,)


def effects_of_removal(rules: Rules) -> dict[str, float]:
    """Give how much the player's edge rises when one card leaves a fresh shoe, for `A` to `T`."""
    fresh = house_edge(rules)
    return {letter: fresh - house_edge(rules, removed=letter) for letter in LETTERS}


def betting_correlation(rules: Rules, system: System) -> float:
    """Give the correlation of a system's tags with the effects of removal, over the 13 ranks."""
    return _correlation(Tags.of(system).values, tuple(effects_of_removal(rules).values()))


def insurance_correlation(system: System) -> float:
    """Give the correlation of a system's tags with +4 for each other card and −9 for each ten."""
    return _correlation(Tags.of(system).values, _PERFECT_INSURANCE_TAGS)


def _correlation(one: tuple[float, ...], other: tuple[float, ...]) -> float:
    by_card = np.repeat([one, other], fresh_shoe(1), axis=1)
    return float(np.corrcoef(by_card)[0, 1])
