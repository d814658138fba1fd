"""A counting system as ten tags: one of the seven by name, or the user's own."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from math import gcd
from typing import TypeVar

from webapp.odds.points import CARD_POINTS, Ints, fresh_shoe
from webapp.odds.tallies import is_tally, unseen_after
from webapp.rules.blackjack.counting import CountingSystem, format_count
from webapp.rules.blackjack.table_rules import Rules
from webapp.rules.cards.card import NEW_DECK
from webapp.rules.errors import BadInput, for_field, quoted, require
from webapp.rules.text.parsing import parse_choice, parse_number, tidy

MAX_TAG = 20
MAX_SYSTEM_LENGTH = 200
DECK_SIZE = len(NEW_DECK)
HUNDREDTHS = 100
"""Counts are added up in hundredths of a point, so that they stay exact."""

_Running = TypeVar("_Running", int, Ints)


@dataclass(frozen=True)
class Tags:
    """What each card adds to the count, from ace to ten. `Tags.of` also takes names and text."""

    values: tuple[float, ...]
    name: str = field(init=False, compare=False)
    """The system's name, or the tags written out if they are not one of the seven."""

    def __post_init__(self) -> None:
        with for_field("system"):
            values = _checked(self.values)
        written = " ".join(map(format_count, values))
        names = (system.value for system in CountingSystem if system.tags == values)
        object.__setattr__(self, "values", values)
        object.__setattr__(self, "name", next(names, written))

    @classmethod
    def of(cls, system: "System") -> "Tags":
        """Read a `CountingSystem`, its name, or ten tags as numbers or as text."""
        if isinstance(system, Tags):
            return system
        if not isinstance(system, str):
            return cls(tuple(system))
        with for_field("system"):
            return cls(_parse(system))

    @property
    def is_named(self) -> bool:
        """Whether these are the tags of one of the seven systems."""
        return self.name in list(CountingSystem)

    @cached_property
    def hundredths(self) -> tuple[int, ...]:
        """The tags as whole numbers of hundredths."""
        return tuple(round(tag * HUNDREDTHS) for tag in self.values)

    @property
    def step(self) -> int:
        """The least change in a running count, in hundredths."""
        return gcd(*self.hundredths)

    @cached_property
    def deck_total(self) -> int:
        """What one whole deck adds to the running count, in hundredths."""
        return self._added(fresh_shoe(1))

    @property
    def is_balanced(self) -> bool:
        """Whether a deck counts to zero. Then the count is the true count, else the running."""
        return not self.deck_total

    def start(self, decks: int) -> int:
        """Give the running count of a fresh shoe, in hundredths."""
        return self.deck_total * (1 - decks)

    def count(self, rules: Rules, seen: Sequence[int]) -> int:
        """Give the count that bets and index plays go by, after a game's `view.seen`."""
        require(rules, "The rules", Rules)
        if not is_tally(tuple(seen)):
            raise BadInput("seen is ten counts, aces first, such as a game's view.seen.", "seen")
        unseen = sum(unseen_after(rules, seen, "seen"))
        return self.count_from(self.start(rules.decks) + self._added(seen), unseen)

    def count_from(self, running: _Running, unseen: int) -> _Running:
        """Give the count, rounded down, for running counts in hundredths."""
        if self.is_balanced:
            return running * DECK_SIZE // (HUNDREDTHS * max(unseen, 1))
        return running // HUNDREDTHS

    def _added(self, cards: Sequence[int]) -> int:
        return sum(tag * count for tag, count in zip(self.hundredths, cards, strict=True))


System = CountingSystem | str | Sequence[float] | Tags
"""A counting system as a caller may give it."""


def _parse(typed: str) -> tuple[float, ...]:
    if len(typed) > MAX_SYSTEM_LENGTH:
        raise BadInput(f"A system has at most {MAX_SYSTEM_LENGTH} characters.")
    text = tidy(typed).strip("[]()")
    if not text or text[0].isalpha():
        try:
            return parse_choice(text, CountingSystem, "The system").tags
        except BadInput as refusal:
            raise BadInput(f"{refusal} Or give ten tags, from ace to ten.") from None
    # Commas separate the tags, unless spaces already make ten: then 0,5 is a half.
    words = re.split(r",? |; ?", text.rstrip(",;"))
    if len(words) != len(CARD_POINTS):
        words = re.split("[,; ]+", text.rstrip(",;"))
    return tuple(float(parse_number(word)) for word in words)


def _checked(values: Sequence[float]) -> tuple[float, ...]:
    if len(values) != len(CARD_POINTS):
        raise BadInput(f"A system has ten tags, for A, 2 to 9 and 10, not {len(values):,}.")
    tags = [parse_number(round(tag, 9) if isinstance(tag, float) else tag) for tag in values]
    for tag in tags:
        if abs(tag) > MAX_TAG or tag * HUNDREDTHS % 1:
            raise BadInput(
                f"A tag is from −{MAX_TAG} to {MAX_TAG}, with at most two decimals, "
                f"unlike {quoted(f'{float(tag):g}')}."
            )
    if len(set(tags)) == 1:
        raise BadInput("The tags are all equal, so the count would say nothing about the cards.")
    return tuple(map(float, tags))
