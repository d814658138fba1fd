"""Whether any deal meets some conditions, decided exactly, and the reason if none does."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import replace
from functools import cache
from itertools import product

from webapp.rules.bridge.board import Seat
from webapp.rules.bridge.dealing.conditions import Conditions, catalogue, shapes, suit_limits
from webapp.rules.bridge.dealing.counting import SUIT_SIZE
from webapp.rules.bridge.hands import CARD_HCP, DECK_POINTS, MOST_POINTS, SUITS, Lengths
from webapp.rules.cards.hand import HAND_SIZE
from webapp.rules.errors import BadInput
from webapp.rules.text.sentences import counted

_HONOURS = CARD_HCP[:4]
_ROW = DECK_POINTS + 1


def check_hand(conditions: Conditions, seat: Seat, prefix: str = "") -> None:
    """Refuse conditions that no hand meets. `prefix` starts the name of the field at fault."""
    if not conditions.count():
        reason, field = _why_no_hand(conditions)
        raise BadInput(f"{seat.label} cannot have {reason}.", prefix + field)


def _why_no_hand(conditions: Conditions) -> tuple[str, str]:
    low, high = conditions.min_hcp, conditions.max_hcp
    if low > MOST_POINTS:
        return f"{low} points: no hand has more than {MOST_POINTS}", "min_hcp"
    if low > high:
        return f"at least {low} and at most {high} points", "min_hcp"
    fewest, most = map(sum, zip(*suit_limits(conditions), strict=True))
    if not fewest <= HAND_SIZE <= most:
        total = f"at least {fewest}" if fewest > HAND_SIZE else f"at most {most}"
        return f"those suit lengths: they make {total} cards, and a hand has 13", "spades"
    pointless = replace(conditions, min_hcp=0, max_hcp=MOST_POINTS)
    if not (totals := catalogue(pointless).by_points):
        return f"{pointless}: those lengths do not fit that shape", "shape"
    return (
        f"{conditions}: such a hand has {_span(totals)}",
        "min_hcp" if low > max(totals) else "max_hcp",
    )


def check_pair(ours: Conditions, theirs: Conditions, seat: Seat, together: range) -> None:
    """Refuse conditions that partners cannot meet at once, with their points in `together`."""
    both = f"{seat.label} and {seat.partner.label}"
    for suit, one, other in zip(SUITS, _fewest(ours), _fewest(theirs), strict=True):
        if one + other > SUIT_SIZE:
            reason = f"{both} need {one + other} {suit.label} between them, and there are only 13."
            raise BadInput(reason, f"partner_{suit.label}")
    allowed = list(product(catalogue(ours).by_points, catalogue(theirs).by_points))
    if (least := sum(allowed[0])) > DECK_POINTS:
        reason = f"{both} need {least} points between them, and the deck has only {DECK_POINTS}."
        raise BadInput(reason, "partner_min_hcp")
    reachable = _reachable(shapes(ours), shapes(theirs))
    totals = {one + other for one, other in allowed if reachable >> (one * _ROW + other) & 1}
    if not totals:
        reason = f"No deal gives {seat.label} {ours} while {seat.partner.label} has {theirs}"
        raise BadInput(f"{reason}: they would need the same cards.", "partner_shape")
    if totals.isdisjoint(together):
        raise BadInput(
            f"With those hands, {both} have {_span(totals)} together.",
            "min_total_hcp" if together.start > max(totals) else "max_total_hcp",
        )


def _span(totals: Collection[int]) -> str:
    low, high = min(totals), max(totals)
    return f"from {low} to {high} points" if low < high else f"exactly {counted(low, 'point')}"


def _fewest(conditions: Conditions) -> list[int]:
    return [min(lengths) for lengths in zip(*shapes(conditions), strict=True)]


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
    """List the points that partners with these lengths can hold in one suit, as bit numbers."""
    lengths = {_ROW: one, 1: other, 0: SUIT_SIZE - one - other}
    return frozenset(
        sum(holder * points for holder, points in zip(holders, _HONOURS, strict=True))
        for holders in product(lengths, repeat=len(_HONOURS))
        if all(holders.count(holder) <= length for holder, length in lengths.items())
    )
