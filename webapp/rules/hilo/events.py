"""What can happen in Hi-Lo, as records from which sentences and animations are made."""

from enum import StrEnum
from typing import NamedTuple

from webapp.rules.cards.card import Card


class HiLoEventKind(StrEnum):
    """The kinds of event. Snapshots hold these values."""

    NEW_GAME = "new"
    SHUFFLED = "shuffle"
    OPTIONS_SAVED = "options"
    FIRST_CARD = "first"
    FIRST_CARD_AFTER_RESHUFFLE = "ran out"
    """The deck ran out as the first card was dealt, and the next deck is in play."""
    SECOND_CARD = "second"


class HiLoEvent(NamedTuple):
    """Something that happened at the table, with the card that it put face up."""

    kind: HiLoEventKind
    card: Card | None = None
