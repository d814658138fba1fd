"""Every first hand of a round against every upcard: all that the edge and the chart need."""

import threading
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations_with_replacement

import numpy as np

from webapp.odds.engine.hands import all_hands
from webapp.odds.engine.moves import in_play, legal_moves, most_hands, move_gains, split_gains
from webapp.odds.engine.returns import SHOWN, Returns
from webapp.odds.points import POINTS, Counts, Flags, Floats, fresh_shoe
from webapp.rules.blackjack.table_rules import Rules
from webapp.rules.cards.deck import MAX_DECKS

FirstHand = tuple[int, ...]

FIRST_HANDS: tuple[FirstHand, ...] = tuple(combinations_with_replacement(POINTS, 2))


@dataclass(frozen=True)
class Openings:
    """The little that is kept of a shoe's returns. Only the soft-17 rule has gone into it."""

    chance: dict[FirstHand, float]
    options: dict[FirstHand, Floats]
    splits: dict[int, tuple[Floats, Floats]]
    start: Floats
    """The options before the player has a card, which hold the chances of the upcards."""
    finals: Floats
    hard_21: Floats
    """The options of 10, 6, 5, which stands in for a total that no first hand has."""

    def gains(self, rules: Rules, hand: FirstHand) -> dict[str, Floats]:
        """Give each legal move's gain against each upcard, times the chance `in_play`."""
        found = move_gains(rules, hand, self.options[hand])
        if "split" in legal_moves(rules, hand):
            by_limit = split_gains(rules, hand[0], *self.splits[hand[0]])
            found["split"] = by_limit[: most_hands(rules, hand[0]) - 1].max(axis=0)
        return found

    def edge(self, rules: Rules, played: dict[FirstHand, Floats]) -> float:
        """Give the house edge, from the gain of the move `played` with each hand and upcard."""
        edge = 0.0
        for hand, options in self.options.items():
            gain = played[hand]
            if hand != (1, 10):
                gain = gain - (options[SHOWN] - in_play(rules, options))
            edge -= self.chance[hand] * float(gain.sum())
        return edge


def summarise(returns: Returns, hits: Flags | None = None) -> Openings:
    """Reduce the returns of `all_hands`, with the best play after a hit or the given `hits`."""
    hands, hit = returns.hands, returns.hitting(hits)
    ones = hands.child[hands.root]
    first, second = ([hand[at] - 1 for hand in FIRST_HANDS] for at in (0, 1))
    chances = returns.chance[hands.root, first] * returns.chance[ones[first], second]
    orders = [len(set(hand)) for hand in FIRST_HANDS]
    three_cards = hands.child[hands.child[ones[10 - 1], 6 - 1], 5 - 1]
    start, hard_21 = returns.options(np.array([hands.root, three_cards]), hit)
    return Openings(
        dict(zip(FIRST_HANDS, (chances * orders).tolist(), strict=True)),
        dict(zip(FIRST_HANDS, returns.options(hands.child[ones[first], second], hit), strict=True)),
        {pair: returns.split(pair, hit) for pair in POINTS},
        start,
        returns.finals,
        hard_21,
    )


def openings(shoe: Counts, hits_soft_17: bool) -> Openings:
    """Value every first hand from a shoe of at least four cards."""
    if shoe not in _FRESH_SHOES:
        return _worked_out(shoe, hits_soft_17)
    # A graded move needs these, and no limit on heavy pages covers it. So they are kept for
    # good, and players who arrive together wait for one calculation instead of each making it.
    key = shoe, hits_soft_17
    if key not in _kept:
        with _keeping:
            _kept[key] = _kept.get(key) or _worked_out(*key)
    return _kept[key]


_FRESH_SHOES = frozenset(fresh_shoe(decks) for decks in range(1, MAX_DECKS + 1))
_kept: dict[tuple[Counts, bool], Openings] = {}
_keeping = threading.Lock()


@lru_cache(maxsize=16)
def _worked_out(shoe: Counts, hits_soft_17: bool) -> Openings:
    return summarise(Returns(all_hands(), shoe, hits_soft_17))
