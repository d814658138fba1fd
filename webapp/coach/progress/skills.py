"""A learner's marks: right answers by skill, and the hands that they keep missing."""

from dataclasses import dataclass
from typing import Any, NamedTuple, Self

from webapp.coach.spots import SPOT_INDEX, SPOTS, Spot
from webapp.rules import GradeBook

SKILLS = {
    "hard": "Hard totals",
    "soft": "Soft totals",
    "pairs": "Pairs",
    "surrender": "Surrender",
    "insurance": "Insurance",
    "running": "Running count",
    "true": "True count",
}
"""Each skill's title. Saves hold marks in this order."""

LEARNED_AFTER = 3
"""A missed hand is learned once it has been answered right this many times in a row."""

MAX_WEAK = 30
_MAX_MISSES = 99


class Weakness(NamedTuple):
    """A missed hand, how often it was missed, and the right answers since the last miss."""

    spot: Spot
    misses: int
    streak: int

    def pack(self) -> int:
        """Give one small number, since a save holds many of these."""
        return (SPOT_INDEX[self.spot] * 10 + self.streak) * 100 + self.misses

    @classmethod
    def unpack(cls, number: int) -> Self:
        """Undo `pack`."""
        return cls(SPOTS[number // 1000], number % 100, number // 100 % 10)


@dataclass(frozen=True, slots=True)
class Marks:
    """Answers from the table and the drills alike. `right` and `tried` follow `SKILLS`."""

    right: tuple[int, ...] = (0,) * len(SKILLS)
    tried: tuple[int, ...] = (0,) * len(SKILLS)
    _weak: tuple[int, ...] = ()

    def weaknesses(self) -> list[Weakness]:
        """Give the hands not yet learned, starting with the one that came up longest ago."""
        return [Weakness.unpack(number) for number in self._weak]

    def scores(self) -> dict[str, tuple[int, int]]:
        """Give the right answers and the tries of each skill."""
        return dict(zip(SKILLS, zip(self.right, self.tried, strict=True), strict=True))

    def grades(self) -> GradeBook:
        """Give the percentage of right answers in each skill that has been tried."""
        tried = ((skill, score) for skill, score in self.scores().items() if score[1])
        return GradeBook({skill: 100 * right / tries for skill, (right, tries) in tried})

    def after(self, skill: str, right: bool, spot: Spot | None = None) -> "Marks":
        """Give the marks with one more answer."""
        here = [name == skill for name in SKILLS]
        return Marks(
            tuple(count + (hit and right) for count, hit in zip(self.right, here, strict=True)),
            tuple(count + hit for count, hit in zip(self.tried, here, strict=True)),
            self._weak_after(spot, right) if spot else self._weak,
        )

    def snapshot(self) -> list[Any]:
        """Give what a save holds."""
        return [list(self.right), list(self.tried), list(self._weak)]

    @classmethod
    def restore(cls, snapshot: list[Any]) -> Self:
        """Undo `snapshot`."""
        return cls(*map(tuple, snapshot))

    def _weak_after(self, spot: Spot, right: bool) -> tuple[int, ...]:
        weak = {each.spot: each for each in self.weaknesses()}
        old = weak.pop(spot, None)
        if not right:
            if len(weak) == MAX_WEAK:
                del weak[min(weak.values(), key=lambda each: (each.misses, -each.streak)).spot]
            weak[spot] = Weakness(spot, min(old.misses + 1, _MAX_MISSES) if old else 1, 0)
        elif old and old.streak + 1 < LEARNED_AFTER:
            weak[spot] = old._replace(streak=old.streak + 1)
        return tuple(each.pack() for each in weak.values())


def skill_of(spot: Spot, move: str, right_move: str) -> str:
    """Give the skill that an answer tests."""
    return "surrender" if "surrender" in (move, right_move) else spot.kind
