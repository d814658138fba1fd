"""How a player's results and answers change over time, in a size that does not grow."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import date
from decimal import Decimal
from typing import NamedTuple

FIRST_BLOCK = 10
MAX_BLOCKS = 40
MAX_DAYS = 30
RECENT = 20
"""How many of a skill's latest answers are kept."""


class Day(NamedTuple):
    """One day's rounds with their result and the cost of their mistakes, and its graded answers."""

    on: date
    rounds: int = 0
    net: Decimal = Decimal(0)
    mistakes: float = 0.0
    right: int = 0
    tried: int = 0


@dataclass(frozen=True, slots=True)
class Trend:
    """The last days played, and the graded answers in the order that they came.

    `blocks` holds the right answers in each run of `block_size`, with the unfinished run last.
    Neighbours merge when there are too many. `recent` is each skill's latest, 1 if right, else 0.
    """

    days: tuple[Day, ...] = ()
    answers: int = 0
    block_size: int = FIRST_BLOCK
    blocks: tuple[int, ...] = (0,)
    recent: Mapping[str, str] = field(default_factory=dict)

    def accuracy(self) -> list[tuple[int, float]]:
        """Give the number of each finished block's last answer, with the block's share right."""
        size = self.block_size
        return [(size * at, right / size) for at, right in enumerate(self.blocks[:-1], 1)]

    @property
    def answers_before_line(self) -> int:
        """How many more answers it takes to finish the two blocks that a line needs."""
        return max(2 * self.block_size - self.answers, 0)

    def after_answer(self, today: date, skill: str, right: bool) -> "Trend":
        """Give the trend with one more graded answer."""
        answers, size = self.answers + 1, self.block_size
        blocks = [*self.blocks[:-1], self.blocks[-1] + right]
        if answers % size == 0:
            if len(blocks) == MAX_BLOCKS:
                size, blocks = (
                    2 * size,
                    [sum(blocks[at : at + 2]) for at in range(0, MAX_BLOCKS, 2)],
                )
            blocks.append(0)
        recent = {**self.recent, skill: f"{self.recent.get(skill, '')}{right:d}"[-RECENT:]}
        day = self._day(today)
        days = self._with_day(day._replace(right=day.right + right, tried=day.tried + 1))
        return Trend(days, answers, size, tuple(blocks), recent)

    def after_round(self, today: date, net: Decimal, cost: float) -> "Trend":
        """Give the trend with one more round, whose mistakes had this cost."""
        day = self._day(today)
        mistakes = round(day.mistakes + cost, 4)
        day = day._replace(rounds=day.rounds + 1, net=day.net + net, mistakes=mistakes)
        return replace(self, days=self._with_day(day))

    def _day(self, today: date) -> Day:
        # Two instances' clocks can differ around midnight, so the latest day never goes back.
        return self.days[-1] if self.days and self.days[-1].on >= today else Day(today)

    def _with_day(self, day: Day) -> tuple[Day, ...]:
        return (*[earlier for earlier in self.days if earlier.on != day.on], day)[-MAX_DAYS:]
