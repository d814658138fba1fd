"""Conditions on the high cards of one suit, such as `QTxx` or two of the top three."""

import re
from dataclasses import dataclass

from webapp.rules.bridge.hands import RANK_LETTERS, SUIT_SIZE
from webapp.rules.errors import BadInput, quoted
from webapp.rules.text.parsing import tidy

HONOURS_IN_A_SUIT = 5

_NUMBERS = {"ONE": "1", "TWO": "2", "THREE": "3", "FOUR": "4", "FIVE": "5"}
_OF_THE_TOP = re.compile(
    r"(?:AT LEAST )?([1-5])\+? ?(?:OF (?:THE )?(?:TOP )?|/ ?)([1-5])(?: HONOU?RS)?"
)
_HOLDING = re.compile(rf"([{RANK_LETTERS}]*)(X*)(\+?)")


@dataclass(frozen=True)
class Honours:
    """A suit must hold `at_least` of some `ranks`, given as places in `RANK_LETTERS`.

    With a number of `small` cards it holds no other honour, and has exactly that many other cards,
    or more if it may be `longer`.
    """

    ranks: frozenset[int]
    at_least: int
    small: int = 0
    longer: bool = False

    def __str__(self) -> str:
        if self.at_least < len(self.ranks):
            return f"{self.at_least} of the top {len(self.ranks)}"
        named = "".join(RANK_LETTERS[rank] for rank in sorted(self.ranks))
        return named + "x" * self.small + "+" * self.longer

    @classmethod
    def parse(cls, text: str) -> "Honours":
        """Read `AK`, `QTxx`, `QTxx+` or `2 of the top 3`."""
        words = " ".join(_NUMBERS.get(word, word) for word in tidy(text).upper().split())
        if (top := _OF_THE_TOP.fullmatch(words)) and top[1] <= top[2]:
            return cls(frozenset(range(int(top[2]))), int(top[1]))
        holding = _HOLDING.fullmatch(re.sub("[ ,-]", "", words).replace("10", "T"))
        # A number alone is more likely a count of honours than a spot card.
        if not holding or not re.search("[AKQJTX]", holding[0]):
            raise BadInput(f"Give honours as AK, QTxx or 2 of the top 3, not {quoted(text)}.")
        named, small = holding[1], len(holding[2])
        if len(set(named)) < len(named) or len(named) + small > SUIT_SIZE:
            raise BadInput(f"No suit holds {quoted(text)}: it has 13 cards, one of each rank.")
        ranks = frozenset(map(RANK_LETTERS.index, named))
        return cls(ranks, len(ranks), small, bool(small and holding[3]))

    @property
    def lengths(self) -> range:
        """The lengths that such a suit can have."""
        fewest = self.at_least + self.small
        return range(fewest, (fewest if self.small and not self.longer else SUIT_SIZE) + 1)

    def allows(self, held: set[int]) -> bool:
        """Say whether a suit with these ranks meets the condition."""
        if len(held & self.ranks) < self.at_least or len(held) not in self.lengths:
            return False
        return not self.small or min(held - self.ranks) >= HONOURS_IN_A_SUIT
