"""Bet ramps: what to bet at each count, read as people type them."""

import re
from bisect import bisect_right
from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from itertools import pairwise
from typing import NamedTuple

from webapp.counting.strategy import MAX_INDEX
from webapp.rules.blackjack.legality import bet_refusal
from webapp.rules.blackjack.table_rules import Rules
from webapp.rules.errors import BadInput, for_field, quoted
from webapp.rules.text.money import MAX_AMOUNT, Amount, format_money, parse_money
from webapp.rules.text.parsing import parse_whole, tidy

MAX_RAMP_LENGTH = 600
MAX_STEPS = 50

_EXAMPLES = "Write a ramp like “10 10 40 70 100” or “1:10, 2:40”, or a spread like “10-100”."
_PUNCTUATION = str.maketrans("−–—‐‑－：，；＝→", "------:,;::")
_SIGN = r"[$€£¥₹]"
_ZERO = re.compile(rf"{_SIGN}?0+(?:[.,]0*)?{_SIGN}?")
_AMOUNT = r"[^ :=>-]+"
_SPREAD = re.compile(rf"({_AMOUNT})(?: ?- ?| to )({_AMOUNT})")
_ROW = re.compile(rf"([+-]?\d{{1,4}})\+?(?: | ?- ?)({_AMOUNT}) ?")
_COUNT = re.compile(
    r"(?:^|(?<=[ ,;]))(?:[tr]c ?)?(?:^(?:≤|<=) ?|(?:≥|>=) ?)?([+-]?[\d.]+)\+? ?(?::|=>?|->) ?"
)
_COUNTS_IN_WORDS = re.compile(
    r"^([+-]?\d+) (?:or|and) (?:below|less|lower|under)"
    r"|([+-]?\d+) (?:or|and) (?:above|more|higher|over|up)"
    r"|([+-]?\d+)(?: to [+-]?\d+(?= ?[:=]| [^ ]*\d)| ?- ?\+?\d+(?= ?[:=]))"
)


class BetSpread(NamedTuple):
    """The least and the most to bet. `Simulation.best_ramp` makes a ramp of it."""

    low: Decimal
    high: Decimal

    def __str__(self) -> str:
        return "-".join(map(format_money, self))


@dataclass(frozen=True)
class Ramp:
    """Counts and their bets, by rising count. Make one with `Ramp.of`.

    Each bet holds from its count up to the next one's, and the lowest also holds below. A bet
    of 0 sits the round out.
    """

    steps: tuple[tuple[int, Decimal], ...]

    @classmethod
    def of(cls, bets: "Ramp | Mapping[int, Amount] | str") -> "Ramp":
        """Read a mapping from counts to bets, or text as `parse_bets` reads it."""
        if isinstance(bets, Ramp):
            return bets
        if isinstance(bets, str):
            ramp = parse_bets(bets)
            if isinstance(ramp, BetSpread):
                raise BadInput(
                    f"{quoted(bets)} is a spread. A ramp gives the bet at each count, "
                    "like “1:10, 2:40”.",
                    "bets",
                )
            return ramp
        with for_field("bets"):
            return _from_steps(list(dict(bets).items()))

    def bet(self, count: float) -> Decimal:
        """Give the bet at a count."""
        reached = bisect_right(self.steps, count, key=lambda step: step[0])
        return self.steps[max(reached - 1, 0)][1]

    def __str__(self) -> str:
        return ", ".join(f"{n}:{format_money(bet).replace(',', '')}" for n, bet in self.steps)


def parse_bets(text: str) -> Ramp | BetSpread:
    """Read `1:10, 2:40`; `10 10 40 70 100`, which starts at a count of 0; or `$10-$100`."""
    with for_field("bets"):
        if len(text) > MAX_RAMP_LENGTH:
            raise BadInput(f"A ramp has at most {MAX_RAMP_LENGTH} characters.")
        plain = tidy(re.sub(r"[\r\n]+", "; ", text)).translate(_PUNCTUATION).lower()
        plain = re.sub(rf"(?<![\d])({_SIGN}) ", r"\1", plain.strip("{}[]() ,;"))
        plain = re.sub(rf" ({_SIGN})(?!\d)", r"\1", plain)
        if not plain:
            raise BadInput(f"Enter the bets. {_EXAMPLES}")
        if spread := _SPREAD.fullmatch(plain):
            return checked_spread(spread[1], spread[2])
        # “0 or below”, “+1 to +2” and “+3 or above” each come down to their first count.
        plain, names_counts = _COUNTS_IN_WORDS.subn(r"\1\2\3", plain)
        if rows := _two_columns(plain):
            return _from_steps(rows)
        before, *pairs = _COUNT.split(plain)
        if not pairs and not names_counts:
            return _from_steps(list(enumerate(_amounts(plain))))
        bets = [bet.strip(" ,;") for bet in pairs[1::2]]
        if before or any(re.search("[ ;]", bet) for bet in bets):
            raise BadInput(f"Give every bet one count, or none of them. {_EXAMPLES}")
        ramp = _from_steps(list(zip(pairs[::2], bets, strict=True)))
        if len(bets) == 1 and pairs[0] != "0":
            # Counters write a spread as 1:8, and as a ramp that would be a flat 8.
            raise BadInput(f"{quoted(text)} could be a spread, or one step of a ramp. {_EXAMPLES}")
        return ramp


def checked_spread(low: Amount, high: Amount) -> BetSpread:
    """Read the two ends of a spread."""
    with for_field("bets"):
        spread = BetSpread(parse_money(low), parse_money(high))
    if spread.low > spread.high:
        raise BadInput("A spread gives the smaller bet first, like “10-100”.", "bets")
    return spread


def check_limits(bets: Ramp | BetSpread, rules: Rules) -> None:
    """Refuse a bet that the table would."""
    for bet in bets if isinstance(bets, BetSpread) else (bet for _, bet in bets.steps):
        if bet and (reason := bet_refusal(bet, rules, MAX_AMOUNT)):
            raise BadInput(f"A bet of {format_money(bet)} is outside the limits. {reason}", "bets")


def _two_columns(text: str) -> list[tuple[object, Amount]]:
    """Read rows of a count and a bet with no colon, as in `1 10, 2 40` or a pasted table.

    Gives none if the text may as well be a list of bets, such as `10 20, 40 80`.
    """
    rows = [_ROW.fullmatch(row) for row in re.split("[,;] |;", text)]
    steps = [(row[1], row[2]) for row in rows if row]
    if not 1 < len(steps) == len(rows):
        return []
    counts = [int(count) for count, _ in steps]
    # Read as a list, the bets would fall at the start of a row.
    falls_back = any(int(count) < _parse_bet(bet) for (_, bet), (count, _) in pairwise(steps))
    return list(steps) if falls_back and counts == sorted(set(counts)) else []


def _amounts(text: str) -> list[str]:
    """Split a list of bets. A comma inside one of several words may be a part of its number."""
    words = [word for word in re.split(r",? |[;/]|(?<=[^ ,;])-| - ", text) if word not in ("", "-")]
    if len(words) > 1:
        return [part for word in words for part in _at_commas(word, word.count(",") > 1)]
    return _at_commas(text, split=True)


def _at_commas(word: str, split: bool) -> list[str]:
    # No bet starts with 0 and goes on, so the 000 of 1,000 belongs to what is before it.
    return re.split(r",(?!0\d\d)", word) if split else [word]


def _from_steps(typed: list[tuple[object, Amount]]) -> Ramp:
    if not 1 <= len(typed) <= MAX_STEPS:
        raise BadInput(f"A ramp has 1 to {MAX_STEPS} bets, not {len(typed):,}.")
    steps = sorted(
        (parse_whole(count, -MAX_INDEX, MAX_INDEX, "A count"), _parse_bet(bet))
        for count, bet in typed
    )
    for (count, _), (following, _) in pairwise(steps):
        if count == following:
            raise BadInput(f"The count {count} has two bets.")
    if not any(bet for _, bet in steps):
        raise BadInput("Every bet is 0, so no round would be played.")
    # Ramps that bet alike are equal: only changes are kept, with the lowest bet just below them.
    changes = [step for earlier, step in pairwise(steps) if step[1] != earlier[1]]
    return Ramp(((changes[0][0] - 1 if changes else 0, steps[0][1]), *changes))


def _parse_bet(bet: Amount) -> Decimal:
    return Decimal(0) if _ZERO.fullmatch(str(bet)) else parse_money(bet)
