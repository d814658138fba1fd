"""The rules that differ from one blackjack table to the next."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from decimal import Decimal
from enum import StrEnum
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Any

from webapp.rules.cards.deck import parse_decks
from webapp.rules.errors import BadInput, for_field, quoted
from webapp.rules.text.money import Amount, format_money, from_cents, parse_money, to_cents
from webapp.rules.text.parsing import parse_choice, parse_flag, parse_number, parse_whole, tidy
from webapp.rules.text.sentences import counted

MAX_HANDS = 4
MAX_PENETRATION = Decimal("0.9")


class Payout(StrEnum):
    """What a player's blackjack pays. `ratio` is the win for each unit bet."""

    THREE_TO_TWO = "3:2"
    SIX_TO_FIVE = "6:5"
    EVEN = "1:1"

    def __init__(self, odds: str) -> None:
        self.ratio = Decimal(odds[0]) / Decimal(odds[2])


class DoubleOn(StrEnum):
    """Which two cards may be doubled."""

    ANY = "any"
    NINE_TO_ELEVEN = "9-11"
    TEN_TO_ELEVEN = "10-11"

    def allows(self, total: int, soft: bool) -> bool:
        """Say whether two cards with this total may be doubled."""
        lowest = 9 if self is DoubleOn.NINE_TO_ELEVEN else 10
        return self is DoubleOn.ANY or (not soft and lowest <= total <= 11)


def _parse_penetration(value: object) -> float:
    text = tidy(str(value))
    try:
        share = parse_number(text[:-1]) / 100 if text.endswith(("%", "％")) else parse_number(value)
    except BadInput:
        share = None
    if share is None or not 0 <= share <= MAX_PENETRATION:
        raise BadInput(
            f"The penetration must be from 0 to {MAX_PENETRATION} (or 0% to "
            f"{MAX_PENETRATION:.0%}), not {quoted(value)}."
        )
    return abs(float(round(share, 4)))


_READERS: dict[str, Callable[[Any], object]] = {
    "decks": parse_decks,
    "dealer_hits_soft_17": lambda value: parse_flag(value, "Whether the dealer hits soft 17"),
    "blackjack_pays": lambda value: parse_choice(value, Payout, "What blackjack pays"),
    "double_on": lambda value: parse_choice(value, DoubleOn, "What may be doubled"),
    "double_after_split": lambda value: parse_flag(value, "Doubling after a split"),
    "max_hands": lambda value: parse_whole(value, 1, MAX_HANDS, "The most hands after splitting"),
    "resplit_aces": lambda value: parse_flag(value, "Resplitting aces"),
    "late_surrender": lambda value: parse_flag(value, "Late surrender"),
    "dealer_peeks": lambda value: parse_flag(value, "Whether the dealer peeks"),
    "penetration": _parse_penetration,
    "min_bet": parse_money,
    "max_bet": parse_money,
}

_PHRASES: dict[str, Callable[[Any], str]] = {
    "decks": lambda decks: counted(decks, "deck"),
    "blackjack_pays": lambda odds: f"blackjack pays {odds}",
    "dealer_hits_soft_17": lambda hits: f"dealer {'hits' if hits else 'stands on'} soft 17",
    "double_on": lambda on: "double any two" if on is DoubleOn.ANY else f"double hard {on}",
    "double_after_split": lambda on: "double after split" if on else "no double after split",
    "max_hands": lambda hands: f"split to {hands} hands" if hands > 1 else "no splitting",
    "resplit_aces": lambda on: "resplit aces" if on else "split aces once",
    "late_surrender": lambda on: "late surrender" if on else "no surrender",
    "dealer_peeks": lambda on: "dealer peeks" if on else "no peek",
}

RULE_NAMES = tuple(_READERS)
RULES_OF_PLAY = tuple(_PHRASES)
"""The rules that the odds depend on."""


@dataclass(frozen=True)
class Rules:
    """A table's rules. Each may also be given as text, and a bad one raises `BadInput`."""

    decks: int = 6
    dealer_hits_soft_17: bool = False
    blackjack_pays: Payout = Payout.THREE_TO_TWO
    double_on: DoubleOn = DoubleOn.ANY
    double_after_split: bool = True
    max_hands: int = MAX_HANDS
    resplit_aces: bool = False
    late_surrender: bool = True
    dealer_peeks: bool = True
    penetration: float = 0.75
    min_bet: Decimal = Decimal(1)
    max_bet: Decimal = Decimal(500)

    if TYPE_CHECKING:
        # A rule may be given as text, though it is always read back as its own type.
        def __init__(
            self,
            decks: int | str = ...,
            dealer_hits_soft_17: bool | str = ...,
            blackjack_pays: str = ...,
            double_on: str = ...,
            double_after_split: bool | str = ...,
            max_hands: int | str = ...,
            resplit_aces: bool | str = ...,
            late_surrender: bool | str = ...,
            dealer_peeks: bool | str = ...,
            penetration: float | str = ...,
            min_bet: Amount = ...,
            max_bet: Amount = ...,
        ) -> None: ...

    def __post_init__(self) -> None:
        for name, read in _READERS.items():
            with for_field(name):
                object.__setattr__(self, name, read(getattr(self, name)))
        if self.late_surrender and not self.dealer_peeks:
            raise BadInput(
                "Late surrender needs a dealer who peeks. Turn surrender off, or the peek on.",
                "late_surrender",
            )
        if self.min_bet > self.max_bet:
            raise BadInput(
                f"The minimum bet, {format_money(self.min_bet)}, is above the maximum, "
                f"{format_money(self.max_bet)}.",
                "min_bet",
            )

    def changed(self, changes: Mapping[str, Any]) -> "Rules":
        """Give these rules with some of them replaced, by name."""
        for name in changes:
            if name not in _READERS:
                raise BadInput(f"{quoted(name)} is not a rule. They are {', '.join(RULE_NAMES)}.")
        return replace(self, **changes)

    def as_text(self) -> dict[str, str]:
        """Give each rule as a form or a query string writes it."""
        text = {name: str(getattr(self, name)).lower() for name in RULE_NAMES}
        return text | {name: text[name].removesuffix(".00") for name in ("min_bet", "max_bet")}

    @cached_property
    def summary(self) -> tuple[str, ...]:
        """The rules of play, a short phrase each."""
        moot = {"double_after_split": self.max_hands == 1, "resplit_aces": self.max_hands <= 2}
        names = (name for name in RULES_OF_PLAY if not moot.get(name))
        return tuple(phrase_for(name, getattr(self, name)) for name in names)


def phrase_for(name: str, value: Any) -> str:
    """Put one of the `RULES_OF_PLAY` into a few words."""
    return _PHRASES[name](value)


def pack_rules(rules: Rules) -> list[Any]:
    """Write rules for a snapshot, in the order of `RULE_NAMES`."""
    *play, low, high = (getattr(rules, name) for name in RULE_NAMES)
    short = (int(value) if isinstance(value, bool) else value for value in play)
    return [*short, to_cents(low), to_cents(high)]


@lru_cache(maxsize=256)
def unpack_rules(*packed: Any) -> Rules:
    """Undo `pack_rules`. Every request does this, so the checks are made once for each table."""
    values: tuple[Any, ...] = (*packed[:-2], *map(from_cents, packed[-2:]))
    return Rules(*values)


PRESETS = {
    "Vegas Strip": Rules(),
    "Downtown double deck": Rules(decks=2, dealer_hits_soft_17=True, late_surrender=False),
    "Atlantic City": Rules(decks=8),
    "European": Rules(
        double_on=DoubleOn.NINE_TO_ELEVEN, max_hands=2, late_surrender=False, dealer_peeks=False
    ),
    "Single deck 6:5": Rules(
        decks=1, dealer_hits_soft_17=True, blackjack_pays=Payout.SIX_TO_FIVE, late_surrender=False
    ),
}
"""Rules that are typical of some well-known games."""
