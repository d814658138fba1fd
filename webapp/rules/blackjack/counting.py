"""Card counting: seven systems, the running count and the true count."""

import math
from collections.abc import Sequence
from enum import StrEnum
from fractions import Fraction

from webapp.rules.blackjack.hands import LETTERS, POINTS_BY_RANK
from webapp.rules.cards.card import NEW_DECK, Card
from webapp.rules.errors import BadInput, quoted
from webapp.rules.text.parsing import parse_number

MAX_COUNT = 999
_NONE_SEEN = (0,) * len(LETTERS)


class CountingSystem(StrEnum):
    """A way to count cards. Its value is its name, and `tags` runs from ace to ten."""

    HI_LO = "Hi-Lo"
    KO = "KO"
    HI_OPT_I = "Hi-Opt I"
    HI_OPT_II = "Hi-Opt II"
    OMEGA_II = "Omega II"
    ZEN = "Zen"
    HALVES = "Halves"

    @property
    def tags(self) -> tuple[float, ...]:
        """What each card adds to the count: ace, 2 to 9, then ten."""
        return _TAGS[self]

    @property
    def is_balanced(self) -> bool:
        """Whether a whole deck counts to zero. Only then is there a true count."""
        return self is not CountingSystem.KO

    def tag(self, card: Card) -> float:
        """Give what one card adds to the count."""
        return self.tags[POINTS_BY_RANK[card.rank] - 1]

    def running_count(self, seen: Sequence[int] = _NONE_SEEN, decks: int = 1) -> float:
        """Give the count after the cards `seen`, which are counted by points, aces first."""
        if len(seen) != len(LETTERS) or any(isinstance(each, Card | str) for each in seen):
            raise BadInput("seen holds ten numbers: the aces seen, the 2s, and so on to the tens.")
        start = 0 if self.is_balanced else 4 - 4 * decks
        return start + sum(tag * count for tag, count in zip(self.tags, seen, strict=True))

    def true_count(self, running: float, cards_unseen: int) -> int | None:
        """Give the running count for each deck unseen, rounded down, or None if there is none."""
        if cards_unseen < 0:
            raise BadInput(f"There cannot be {cards_unseen} cards unseen.")
        if not self.is_balanced or not cards_unseen:
            return None
        return math.floor(Fraction(running) * len(NEW_DECK) / cards_unseen)


# From the table of systems at lifesagambol.com. Halves are exact as floats.
_TAGS: dict[str, tuple[float, ...]] = {
    CountingSystem.HI_LO: (-1, 1, 1, 1, 1, 1, 0, 0, 0, -1),
    CountingSystem.KO: (-1, 1, 1, 1, 1, 1, 1, 0, 0, -1),
    CountingSystem.HI_OPT_I: (0, 0, 1, 1, 1, 1, 0, 0, 0, -1),
    CountingSystem.HI_OPT_II: (0, 1, 1, 2, 2, 1, 1, 0, 0, -2),
    CountingSystem.OMEGA_II: (0, 1, 1, 2, 2, 2, 1, 0, -1, -2),
    CountingSystem.ZEN: (-1, 1, 1, 2, 2, 2, 1, 0, 0, -2),
    CountingSystem.HALVES: (-1, 0.5, 1, 1, 1.5, 1, 0.5, 0, -0.5, -1),
}


def format_count(count: float) -> str:
    """Write a count with its sign: `+3`, `−1.5`, `0`."""
    return f"{count:+g}".replace("-", "−") if count else "0"


def parse_count(text: str) -> float:
    """Read a count such as `+3`, `−2`, `1,5` or `½`."""
    count = parse_number(text)
    if abs(count) > MAX_COUNT:
        raise BadInput(f"{quoted(text)} is further from zero than any count can be.")
    return float(round(count, 3))
