"""The seven systems, and a user's own, side by side."""

from collections.abc import Mapping
from typing import NamedTuple

from webapp.counting.correlations import correlation_with_effects, insurance_correlation
from webapp.counting.tags import Tags
from webapp.rules.blackjack.counting import CountingSystem


class SystemRating(NamedTuple):
    """A system's betting and insurance correlations."""

    tags: Tags
    betting: float
    insurance: float


def compare_systems(effects: Mapping[str, float], chosen: Tags) -> list[SystemRating]:
    """Rate the seven systems by a table's effects of removal, then `chosen` if it is another."""
    systems = dict.fromkeys((*map(Tags.of, CountingSystem), chosen))
    return [
        SystemRating(tags, correlation_with_effects(tags, effects), insurance_correlation(tags))
        for tags in systems
    ]
