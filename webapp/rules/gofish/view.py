"""What the player may know."""

from dataclasses import dataclass

from webapp.rules.cards.card import Card, Rank
from webapp.rules.shuffling.commitments import Fairness


@dataclass(frozen=True, slots=True)
class Seat:
    """A place at the table: 0 is the player's. `cards` is how many it holds."""

    number: int
    name: str
    cards: int
    books: tuple[Rank, ...]


@dataclass(frozen=True, slots=True)
class Hint:
    """The ask that Sharp would make in the player's place, and a sentence that says why."""

    opponent: int
    rank: Rank
    reason: str


@dataclass(frozen=True, slots=True)
class GoFishView:
    """The table as the player sees it.

    `hand` is sorted by rank, and `fresh` are its new cards. An ask takes one of `ranks` and one of
    the seat numbers in `askable`. `events` tells all that happened since the player's last ask,
    and `status` sums it up. `outcome` is `won`, `lost` or `tied` once the game is over.
    """

    hand: tuple[Card, ...]
    fresh: tuple[Card, ...]
    you: Seat
    opponents: tuple[Seat, ...]
    pond: int
    level: str
    ranks: tuple[Rank, ...]
    askable: tuple[int, ...]
    hint: Hint | None
    outcome: str | None
    events: tuple[str, ...]
    status: str
    legal: tuple[str, ...]
    fairness: Fairness
