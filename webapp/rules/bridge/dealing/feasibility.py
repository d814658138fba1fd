"""Why no deal meets some conditions.

The answer is exact for one hand, and for the points and lengths of two. For honours in several
hands, and for three or four hands, it finds the usual conflicts and leaves the rest to the search.
"""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from itertools import chain, combinations, product
from typing import Any

from webapp.rules.bridge.dealing.conditions import ANY_LENGTH, SUIT_FIELDS, Conditions, hand_sets
from webapp.rules.bridge.dealing.hand_sets import HandSet
from webapp.rules.bridge.hands import CARD_HCP, DECK_POINTS, MOST_POINTS, SUIT_SIZE, SUITS, Lengths
from webapp.rules.cards.hand import HAND_SIZE
from webapp.rules.errors import BadInput
from webapp.rules.text.sentences import counted, listed

_HONOUR_POINTS = CARD_HCP[:4]
_ROW = DECK_POINTS + 1
_HONOUR_FIELDS = (*SUIT_FIELDS.values(), "major_honours", "minor_honours")


@dataclass(frozen=True)
class SeatRequest:
    """What is asked of a seat: its `name` in a sentence, and the `prefix` of its fields."""

    name: str
    prefix: str
    conditions: Conditions
    hands: HandSet


def check_hand(conditions: Conditions, name: str, prefix: str) -> None:
    """Refuse conditions that no hand meets. `prefix` starts the name of the field at fault."""
    if not _totals(conditions):
        reason, field = _why_no_hand(conditions)
        raise BadInput(f"{name} cannot have {reason}.", prefix + field)


def _totals(conditions: Conditions) -> set[int]:
    return {total for hands in hand_sets(conditions) for total in hands.numbered.by_points}


def _why_no_hand(conditions: Conditions) -> tuple[str, str]:
    low, high = conditions.min_hcp, conditions.max_hcp
    if low > MOST_POINTS:
        return f"{low} points: no hand has more than {MOST_POINTS}", "min_hcp"
    if low > high:
        return f"at least {low} and at most {high} points", "min_hcp"
    fewest, most = map(sum, zip(*(getattr(conditions, name) for name in SUIT_FIELDS), strict=True))
    if not fewest <= HAND_SIZE <= most:
        total = f"at least {fewest}" if fewest > HAND_SIZE else f"at most {most}"
        return f"those suit lengths: they make {total} cards, and a hand has 13", "spades"
    any_points = replace(conditions, min_hcp=0, max_hcp=MOST_POINTS)
    if totals := _totals(any_points):
        field = "min_hcp" if low > max(totals) else "max_hcp"
        return f"{conditions}: such a hand has {_span(totals)}", field
    looser: Any = any_points
    for field in _HONOUR_FIELDS:
        if _totals(looser := replace(looser, **{field: ""})):
            return f"{any_points}: those honours do not fit those lengths", field
    for field in ("other_minor", "minor", "other_major", "major"):
        if _totals(looser := replace(looser, **{field: ANY_LENGTH})):
            return f"{any_points}: those lengths do not fit together", field
    return f"{any_points}: those lengths do not fit that shape", "shape"


def check_table(seats: Sequence[SeatRequest], together: range) -> None:
    """Refuse what the four seats, clockwise from the lesson's, cannot have at once.

    `together` holds the points allowed to the lesson's hand and its partner.
    """
    hand, left, partner, right = seats
    for seat in seats:
        if seat.hands.quiet and not seat.hands.numbered.size:
            raise BadInput(f"{seat.name} cannot be quiet with {seat.conditions}.", "quiet")
        if not seat.hands.numbered.size:
            reason = "Either major, or either minor, is one suit for all, and none fits each hand."
            raise BadInput(reason, f"{seat.prefix}major")
    limited = [seat for seat in (hand, partner, left, right) if seat.hands.is_limited]
    if len(limited) > 1:
        _check_lengths(limited)
        _check_points(limited)
        _check_honours(limited)
    for one, other in combinations(limited, 2):
        _joint_points(one, other)
    if len(together) <= DECK_POINTS and (totals := _joint_points(hand, partner)).isdisjoint(
        together
    ):
        raise BadInput(
            f"With those hands, {_names([hand, partner])} have {_span(totals)} together.",
            "min_total_hcp" if together.start > max(totals) else "max_total_hcp",
        )


def _check_lengths(seats: list[SeatRequest]) -> None:
    for place, suit in enumerate(SUITS):
        lengths = [{shape[place] for shape in seat.hands.shapes} for seat in seats]
        _check_share(seats, lengths, SUIT_SIZE, suit.label, (suit.label, suit.label))


def _check_points(seats: list[SeatRequest]) -> None:
    totals = [seat.hands.numbered.by_points for seat in seats]
    _check_share(seats, totals, DECK_POINTS, "points", ("min_hcp", "max_hcp"))


def _check_share(
    seats: list[SeatRequest],
    shares: Sequence[Collection[int]],
    in_deck: int,
    what: str,
    fields: tuple[str, str],
) -> None:
    """Refuse seats that need more of `what` than the deck has, or all four that take less."""
    if (least := sum(map(min, shares))) > in_deck:
        needy = [seat for seat, share in zip(seats, shares, strict=True) if min(share)]
        reason = f"need {least} {what} between them, and the deck has only {in_deck}"
        raise BadInput(f"{_names(needy)} {reason}.", needy[-1].prefix + fields[0])
    if len(seats) == len(SUITS) and (most := sum(map(max, shares))) < in_deck:
        reason = f"The four hands may have only {most} {what}, and the deck has {in_deck}."
        raise BadInput(reason, seats[0].prefix + fields[1])


def _check_honours(seats: list[SeatRequest]) -> None:
    for place, (suit, field) in enumerate(SUIT_FIELDS.items()):
        asking = [seat for seat in seats if seat.hands.honours[place]]
        # Each way to give the seats so far their honours, as the ranks that it uses up.
        ways: set[frozenset[int]] = {frozenset()}
        for seat in asking:
            each = (combinations(it.ranks, it.at_least) for it in seat.hands.honours[place])
            needs = {frozenset(chain(*ranks)) for ranks in product(*each)}
            ways = {used | need for used in ways for need in needs if used.isdisjoint(need)}
        if not ways:
            reason = f"{_names(asking)} would need the same honours in {suit}."
            raise BadInput(reason, asking[-1].prefix + field)


def _joint_points(one: SeatRequest, other: SeatRequest) -> set[int]:
    """Give the points that two seats can have together, or refuse if they need the same cards."""
    reachable = _reachable(one.hands.shapes, other.hands.shapes)
    allowed = product(one.hands.numbered.by_points, other.hands.numbered.by_points)
    totals = {ours + theirs for ours, theirs in allowed if reachable >> (ours * _ROW + theirs) & 1}
    if not totals:
        reason = f"No deal gives {one.name} {one.conditions} while {other.name} has"
        raise BadInput(
            f"{reason} {other.conditions}: they would need the same cards.", f"{other.prefix}shape"
        )
    return totals


def _names(seats: list[SeatRequest]) -> str:
    return listed(seat.name for seat in seats)


def _span(totals: Collection[int]) -> str:
    low, high = min(totals), max(totals)
    return f"from {low} to {high} points" if low < high else f"exactly {counted(low, 'point')}"


@lru_cache(maxsize=128)
def _reachable(our_shapes: tuple[Lengths, ...], their_shapes: tuple[Lengths, ...]) -> int:
    """Give a set of bits: `a * _ROW + b` is on if such hands can hold `a` and `b` points."""

    @cache
    def after(ours: frozenset[Lengths], theirs: frozenset[Lengths]) -> int:
        if () in ours:
            return 1
        bits = 0
        for (one, our_rest), (other, their_rest) in product(_by_first(ours), _by_first(theirs)):
            if one + other <= SUIT_SIZE and (later := after(our_rest, their_rest)):
                for shift in _suit_shares(one, other):
                    bits |= later << shift
        return bits

    return after(frozenset(our_shapes), frozenset(their_shapes))


def _by_first(lengths: frozenset[Lengths]) -> list[tuple[int, frozenset[Lengths]]]:
    rests = defaultdict(set)
    for each in lengths:
        rests[each[0]].add(each[1:])
    return [(first, frozenset(rest)) for first, rest in rests.items()]


@cache
def _suit_shares(one: int, other: int) -> frozenset[int]:
    """List the points that two hands with these lengths can hold in one suit, as bit numbers."""
    lengths = {_ROW: one, 1: other, 0: SUIT_SIZE - one - other}
    return frozenset(
        sum(holder * points for holder, points in zip(holders, _HONOUR_POINTS, strict=True))
        for holders in product(lengths, repeat=len(_HONOUR_POINTS))
        if all(holders.count(holder) <= length for holder, length in lengths.items())
    )
