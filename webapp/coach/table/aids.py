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
        """Count the shoe that the next decision is for: a fresh one, if a shuffle is due."""
        decks_unseen = table.rules.decks - sum(table.seen_for_count) / len(NEW_DECK)
        return cls(table.running_count(system), max(decks_unseen, 0), table.true_count(system))
