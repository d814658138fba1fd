"""The aids that a player can switch on at the table, and the count that one of them shows."""

from typing import NamedTuple, Self

from webapp.rules.blackjack import BlackjackView, CountingSystem
from webapp.rules.cards.card import NEW_DECK


class Aids(NamedTuple):
    """Which aids are on, and the system to count by."""

    show_feedback: bool = True
    show_odds: bool = False
    show_count: bool = False
    ask_count: bool = False
    system: CountingSystem = CountingSystem.HI_LO


class Count(NamedTuple):
    """The count of the cards seen since the shuffle. An unbalanced system has no `true` one."""

    running: float
    decks_unseen: float
    true: int | None

    @classmethod
    def of(cls, table: BlackjackView, system: CountingSystem) -> Self:
        """Count a table."""
        running, unseen = system.running_count(table.seen, table.rules.decks), sum(table.unseen)
        return cls(running, unseen / len(NEW_DECK), system.true_count(running, unseen))
