"""What can happen at the table or in a drill that counts towards a player's progress."""

from dataclasses import dataclass
from decimal import Decimal

from webapp.coach.spots import Spot


@dataclass(frozen=True, slots=True)
class Answered:
    """A move or an answer was graded. `cost` is the money that a mistake gives up on average."""

    skill: str
    right: bool
    spot: Spot | None = None
    cost: float = 0.0


@dataclass(frozen=True, slots=True)
class RoundPlayed:
    """A round was settled, and left this bankroll."""

    bet: Decimal
    net: Decimal
    bankroll: Decimal


@dataclass(frozen=True, slots=True)
class Rebought:
    """The player went broke and took a new bankroll."""


@dataclass(frozen=True, slots=True)
class StartedOver:
    """The player asked for a clean report card."""


ProgressEvent = Answered | RoundPlayed | Rebought | StartedOver
