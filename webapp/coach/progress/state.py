"""A player's progress at blackjack, from the table and the drills alike."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import reduce

from webapp.coach.progress.events import Answered, ProgressEvent, Rebought, RoundPlayed, StartedOver
from webapp.coach.progress.record import Record
from webapp.coach.progress.skills import Skills


@dataclass(frozen=True, slots=True)
class Progress:
    """What the rounds came to, and how well the player answers."""

    record: Record = field(default_factory=Record)
    skills: Skills = field(default_factory=Skills)

    def after(self, events: Iterable[ProgressEvent]) -> "Progress":
        """Give the progress with what one move earned."""
        return reduce(Progress._after_event, events, self)

    def _after_event(self, event: ProgressEvent) -> "Progress":
        match event:
            case Answered(skill, right, spot, cost):
                skills = self.skills.after(skill, right, spot)
                return replace(self, record=self.record.after_mistake(cost), skills=skills)
            case RoundPlayed(bet, net, bankroll):
                return replace(self, record=self.record.after_round(bet, net, bankroll))
            case Rebought():
                return replace(self, record=self.record.after_rebuy())
            case StartedOver():
                return Progress()
