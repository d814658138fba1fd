"""What can happen at the table."""

from enum import Enum, auto
from typing import NamedTuple

from webapp.rules.cards.card import Card, Rank

PLAYER = 0
"""The seat of the person playing. The computer players follow it, from 1."""


class Kind(Enum):
    """The kinds of event. The first four are the ways in which an ask can end."""

    CAUGHT = auto()
    FISHED = auto()
    LUCKY = auto()
    MISSED = auto()
    """A miss with the pond empty: the only event that can happen any number of times."""
    DEALT = auto()
    BOOK = auto()
    REFILLED = auto()
    ALONE = auto()
    SKIPPED = auto()


class Event(NamedTuple):
    """Something that `seat` did. `card` is a draw that was shown, or the player's own."""

    kind: Kind
    seat: int
    rank: Rank | None = None
    asked: int | None = None
    caught: int = 0
    card: Card | None = None
