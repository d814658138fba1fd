"""What can happen in Go Fish, as records from which sentences and animations are made."""

from collections.abc import Container, Sequence
from enum import StrEnum, auto
from typing import NamedTuple, Self

from webapp.rules.cards.card import Card, Rank

MAX_EVENTS = 145
"""How many events of one move are kept. Besides `MISSED`, a whole game has at most 110: 51
catches, 38 draws, 13 books, a deal, and each seat being skipped."""


class GoFishEventKind(StrEnum):
    """The kinds of event. The first four are the ways in which an ask can end."""

    CAUGHT = auto()
    """The seat that was asked handed over cards."""
    FISHED = auto()
    """A miss, and a draw of another rank."""
    LUCKY = auto()
    """A miss, and a draw of the rank asked for, which is shown."""
    MISSED = auto()
    """A miss with the pond empty: the only event that can happen any number of times."""
    DEALT = auto()
    BOOK = auto()
    REFILLED = auto()
    """A draw by a seat that had no cards."""
    ALONE = auto()
    """A draw by a seat that had nobody to ask."""
    SKIPPED = auto()
    """A seat has no cards and the pond is empty, so it takes no more turns."""


class GoFishEvent(NamedTuple):
    """Something that `seat` did.

    An ask has the `rank`, the seat `asked` and how many cards were `caught`. A book has its
    `rank`. `card` is a draw that was shown, or the viewer's own.
    """

    kind: GoFishEventKind
    seat: int
    rank: Rank | None = None
    asked: int | None = None
    caught: int = 0
    card: Card | None = None

    @property
    def drew(self) -> bool:
        """Whether the seat took a card from the pond."""
        return self.kind in _DRAWS


_DRAWS = {
    GoFishEventKind.FISHED,
    GoFishEventKind.LUCKY,
    GoFishEventKind.REFILLED,
    GoFishEventKind.ALONE,
}


def seen_by(event: GoFishEvent, seats: Container[int]) -> GoFishEvent:
    """Give an event without its card, unless that was shown or one of `seats` drew it."""
    if event.card is None or event.kind is GoFishEventKind.LUCKY or event.seat in seats:
        return event
    return event._replace(card=None)


class EventLog(NamedTuple):
    """The events of one move, and how many further misses were only counted."""

    events: tuple[GoFishEvent, ...] = ()
    omitted_misses: int = 0

    @classmethod
    def limited(cls, events: Sequence[GoFishEvent]) -> Self:
        """Keep up to `MAX_EVENTS`, by leaving out the last misses with the pond empty."""
        misses = [at for at, event in enumerate(events) if event.kind is GoFishEventKind.MISSED]
        omitted = set(misses[::-1][: max(len(events) - MAX_EVENTS, 0)])
        return cls(tuple([e for at, e in enumerate(events) if at not in omitted]), len(omitted))
