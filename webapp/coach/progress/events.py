"""What can happen at the table or in a drill that counts towards a player's progress."""

from dataclasses import dataclass
from decimal import Decimal

from webapp.coach.progress.history import Decision
from webapp.coach.spots import Spot
from webapp.rules.blackjack import BlackjackView


@dataclass(frozen=True, slots=True)
class Answered:
    """A move or an answer was graded."""

    skill: str
    right: bool
    spot: Spot | None = None


@dataclass(frozen=True, slots=True)
class Decided:
    """A move was made at the table. Every one is judged, even if it earns no grade."""

    decision: Decision


@dataclass(frozen=True, slots=True)
class RoundPlayed:
    """A round was settled, and lies on this table."""

    table: BlackjackView


@dataclass(frozen=True, slots=True)
class Rebought:
    """The player took a new bankroll, with only this much left."""

    broke: Decimal


@dataclass(frozen=True, slots=True)
class StartedOver:
    """The player asked for a clean report card."""


ProgressEvent = Answered | Decided | RoundPlayed | Rebought | StartedOver
