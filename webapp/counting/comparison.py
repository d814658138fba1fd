"""The seven systems, and a user's own, side by side."""

from typing import NamedTuple

from webapp.counting.correlations import betting_correlation, insurance_correlation
from webapp.counting.tags import Tags
from webapp.rules.blackjack.counting import CountingSystem
from webapp.rules.blackjack.table_rules import Rules


class SystemRating(NamedTuple):
    """A system's betting and insurance correlations."""

    tags: Tags
    betting: float
    insurance: float


def compare_systems(rules: Rules, chosen: Tags) -> list[SystemRating]:
    """Rate the seven systems for a table, and then `chosen` if it is not one of them."""
    systems = dict.fromkeys((*map(Tags.of, CountingSystem), chosen))
    return [
        SystemRating(tags, betting_correlation(rules, tags), insurance_correlation(tags))
        for tags in systems
    ]
