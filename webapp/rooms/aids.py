"""The aids that a host may allow. Each seat sees them for its own hand alone."""

from typing import NamedTuple

from webapp.rules.blackjack import CountingSystem


class RoomAids(NamedTuple):
    """At blackjack: a hint on request, values at every decision, the count. At Hi-Lo: chances."""

    allow_hints: bool = False
    show_odds: bool = False
    show_count: bool = False
    system: CountingSystem = CountingSystem.HI_LO
    show_chances: bool = False
