"""What each hand returns from one shoe, before the rules on doubling, splitting and peeking.

A return is what comes back of one unit staked (2 for a win, 1 for a push, else 0), counted only
where the dealer shows a given upcard and has no blackjack. The upcard stays in the shoe: cards are
exchangeable, so it may as well be dealt after the player's. All upcards then share the player's
chances of each draw, and one division at the end conditions on the upcard and the peek.
"""

import numpy as np

from webapp.odds.engine import exhausted_shoe
from webapp.odds.engine.dealer import FINALS, TAKEN, final_chances
from webapp.odds.engine.hands import Hands
from webapp.odds.points import ACE, POINTS, TEN, Counts, Flags, Floats, Ints, points_in

STAND, HIT, DOUBLE, NO_BLACKJACK, SHOWN = range(5)
"""The layers of `Returns.options`: three returns, and the chance of the upcard without a
blackjack and with or without one. `DOUBLE` is the return of one unit on exactly one more card."""

TIE = 1e-13
"""A gain below this is rounding, and must not change a decision that other shoes then follow."""

# No layout removes more than 21 points and five pair cards, and the dealer wants two cards or 17.
_NEVER_DRY = 21 + 5 * TEN + 21
_MAKES_BLACKJACK: Floats = np.isin(POINTS, (ACE, TEN)).astype(float)


class Returns:
    """The returns of some hands. Every array ends in an axis of upcards: one, or for 0 all ten."""

    def __init__(self, hands: Hands, shoe: Counts, hits_soft_17: bool, upcard: int = 0) -> None:
        self.hands = hands
        self._shoe = np.array(shoe)
        self._hits_soft_17 = hits_soft_17
        self._upcards = slice(upcard - 1, upcard) if upcard else slice(None)

        left = np.subtract(shoe, hands.removed, dtype=float)
        size = np.einsum("hc->h", left)
        self.chance: Floats = np.maximum(left, 0, out=left)
        self.chance /= np.maximum(size, 1)[:, None]
        blackjack = self.chance[:, ACE - 1] * self.chance[:, TEN - 1]
        self._blackjack = blackjack * size / np.maximum(size - 1, 1)

        # The extra row is a bust hand's.
        self._stand = np.zeros((len(size) + 1, 1 if upcard else len(POINTS)))
        self._stand[:-1] = 2 * self._no_blackjack(slice(None))
        self.finals: Floats = np.zeros((len(FINALS), self._stand.shape[1]))
        """The chance of each final total of the dealer's if the starting hand stands."""
        for ends, chances in final_chances(shoe, hands.removals, hits_soft_17, upcard):
            rows, taken = hands.removals.rows, TAKEN[:, ends].take(hands.total, axis=0)
            self._stand[:-1] -= np.einsum("ht,htu->hu", taken, chances.take(rows, axis=0))
            self.finals[ends] = chances[rows[hands.root]]

        self._dry: dict[int, Floats] = {}
        if points_in(shoe) < _NEVER_DRY:
            self._deal_on_when_dry()

    def _no_blackjack(self, rows: Ints | slice) -> Floats:
        blackjack: Floats = self._blackjack[rows, None] * _MAKES_BLACKJACK[self._upcards]
        return self.chance[rows, self._upcards] - blackjack

    def _deal_on_when_dry(self) -> None:
        left = self._shoe - self.hands.removed
        possible = (left >= 0).all(axis=1)
        for row in np.flatnonzero(possible & (left @ POINTS < FINALS[0])).tolist():
            late = exhausted_shoe.late_finals(left[row], self._hits_soft_17)[:, self._upcards]
            self._stand[row] -= TAKEN[self.hands.total[row]] @ late
            if row == self.hands.root:
                self.finals += late
        for row in np.flatnonzero(possible & (left.sum(axis=1) == 2)).tolist():
            self._dry[row] = self._refilled(row)

    def hitting(self, hits: Flags | None = None) -> Floats:
        """Give each hand's return on a hit, with the best play after it or the given `hits`."""
        hands, stand = self.hands, self._stand
        hit, played = np.zeros_like(stand), stand.copy()
        may_hit = (hands.total < 21)[:, None]
        for hard in range(20, hands.hard[0] - 1, -1):
            rows, safe = hands.levels[hard], slice(21 - hard)
            after = played.take(hands.child[rows, safe], axis=0)
            np.einsum("hc,hcu->hu", self.chance[rows, safe], after, out=hit[rows])
            for row, options in self._dry.items():
                if rows.start <= row < rows.stop:
                    hit[row] = options[HIT]
            leader = hands.leader[rows]
            takes = hit[leader] > stand[leader] + TIE if hits is None else hits[rows]
            np.copyto(played[rows], hit[rows], where=takes & may_hit[rows])
        return hit

    def options(self, rows: Ints, hit: Floats) -> Floats:
        """Give the five layers for each of some hands. `hit` comes from `hitting`."""
        chance = self.chance[rows]
        double = np.einsum("hc,hcu->hu", chance, self._stand[self.hands.child[rows]])
        layers = self._stand[rows], hit[rows], double, self._no_blackjack(rows)
        options = np.stack([*layers, chance[:, self._upcards]], axis=1)
        for at, row in enumerate(rows.tolist()):
            if row in self._dry:
                options[at] = self._dry[row]
        return options

    def split(self, pair: int, hit: Floats) -> tuple[Floats, Floats]:
        """Give the chance and the options of each second card of a split hand.

        Both are laid out by how many more pair cards are gone, and then by second card.
        """
        roots = self.hands.splits[pair]
        chance = self.chance[roots]
        options = self.options(self.hands.child[roots].ravel(), hit)
        options = options.reshape(*chance.shape, *options.shape[1:])
        for gone, row in enumerate(roots.tolist()):
            if row in self._dry:
                chance[gone:] = exhausted_shoe.REFILL
                options[gone:] = [self._refilled(row, card) for card in POINTS]
        return chance, options

    def _refilled(self, row: int, card: int = 0) -> Floats:
        """Give the options of a hand that has emptied the shoe, after `card` from the refill."""
        hands = self.hands
        hard, has_ace = int(hands.hard[row]) + card, bool(hands.aces[row]) or card == ACE
        last_two = self._shoe - hands.removed[row]
        return exhausted_shoe.refill_returns(hard, has_ace, last_two, self._hits_soft_17)[
            :, self._upcards
        ]
