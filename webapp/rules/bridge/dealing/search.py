"""Deals drawn uniformly from those that meet the conditions on all four seats.

The order of the choices here decides which boards a seed gives, so it can never change.
"""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate
from operator import itemgetter

from webapp.rules.bridge.dealing.hand_sets import HandSet
from webapp.rules.bridge.dealing.sampling import Deal, OneHandSampler, TwoHandSampler
from webapp.rules.bridge.hands import DECK_POINTS
from webapp.rules.shuffling.random_stream import Randomness

Case = tuple[HandSet, ...]
"""The hands allowed at each seat, clockwise from the lesson's, for one major and one minor."""

_SEATS = range(4)
_PARTNERS = (0, 2)


def tries(cases: Sequence[Case], together: range, chance: Randomness) -> Iterator[Deal | None]:
    """Try for ever to deal, giving the hands clockwise from the lesson's, or None for a failure.

    `together` holds the points allowed to the lesson's hand and its partner. A case is chosen in
    proportion to its outcomes, so every outcome is equally likely. A deal that meets several cases
    would come up too often, so it is kept only when it was drawn for the first of them.
    """
    one_hand = len(together) > DECK_POINTS and not any(
        hands.is_limited for case in cases for hands in case[1:]
    )
    samplers = [_CaseSampler(case, together, one_hand) for case in cases]
    ends = list(accumulate(sampler.outcomes for sampler in samplers))
    while True:
        at = bisect_right(ends, chance.randrange(ends[-1])) if len(cases) > 1 else 0
        deal = samplers[at].draw(chance)
        counted_before = deal and any(all(map(HandSet.allows, it, deal)) for it in cases[:at])
        yield None if counted_before else deal


class _CaseSampler:
    """Draws the one or two hardest hands from their sets, and checks the rest."""

    def __init__(self, case: Case, together: range, one_hand: bool) -> None:
        first, second = _PARTNERS if one_hand else _seats_to_draw(case, together)
        self._sampler = (
            OneHandSampler(case[first])
            if one_hand
            else TwoHandSampler(case[first], case[second], together)
        )
        self.outcomes = self._sampler.outcomes
        others = [seat for step in _SEATS[1:] if (seat := (first + step) % 4) != second]
        self._clockwise = itemgetter(*map([first, second, *others].index, _SEATS))
        self._checks = [
            (seat, hands)
            for seat, hands in enumerate(case)
            if hands.quiet or (seat in others and hands.is_limited)
        ]

    def draw(self, chance: Randomness) -> Deal | None:
        if drawn := self._sampler.draw(chance):
            deal: Deal = self._clockwise(drawn)
            if all(hands.allows(deal[seat]) for seat, hands in self._checks):
                return deal
        return None


def _seats_to_draw(case: Case, together: range) -> list[int]:
    seats: Sequence[int] = _PARTNERS
    if len(together) > DECK_POINTS and (case[1].is_limited or case[3].is_limited):
        seats = sorted(_SEATS, key=lambda seat: case[seat].numbered.size)[:2]
    # Only the second hand's suits are left to luck, so the hand with the rarer suits goes first.
    return sorted(seats, key=lambda seat: case[seat].count_with_any_points())
