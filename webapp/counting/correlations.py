"""Effects of removal, and how closely a system's tags follow them."""

from collections.abc import Mapping

import numpy as np

from webapp.counting.tags import System, Tags
from webapp.odds import house_edge
from webapp.odds.points import fresh_shoe
from webapp.rules.blackjack.hands import LETTERS
from webapp.rules.blackjack.table_rules import Rules

_PERFECT_INSURANCE_TAGS = (4,) * 9 + (-9,)


def effects_of_removal(rules: Rules) -> dict[str, float]:
    """Give how much the player's edge rises when one card leaves a fresh shoe, for `A` to `T`."""
    return {letter: effect_of_removal(rules, letter) for letter in LETTERS}


def effect_of_removal(rules: Rules, letter: str) -> float:
    """Give the effect of removing one card."""
    return house_edge(rules) - house_edge(rules, removed=letter)


def betting_correlation(rules: Rules, system: System) -> float:
    """Give the correlation of a system's tags with the effects of removal, over the 13 ranks."""
    return correlation_with_effects(Tags.of(system), effects_of_removal(rules))


def correlation_with_effects(tags: Tags, effects: Mapping[str, float]) -> float:
    """Give the betting correlation from effects of removal that are already known."""
    return _correlation(tags.values, tuple(effects[letter] for letter in LETTERS))


def insurance_correlation(system: System) -> float:
    """Give the correlation of a system's tags with +4 for each other card and −9 for each ten."""
    return _correlation(Tags.of(system).values, _PERFECT_INSURANCE_TAGS)


def _correlation(one: tuple[float, ...], other: tuple[float, ...]) -> float:
    by_card = np.repeat([one, other], fresh_shoe(1), axis=1)
    return float(np.corrcoef(by_card)[0, 1])
