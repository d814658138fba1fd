"""How often each count comes, and which average shoe stands behind it."""

import numpy as np

from webapp.counting.tags import DECK_SIZE, Tags
from webapp.odds.points import Composition, Floats, Ints, fresh_shoe
from webapp.rules.blackjack.settlement import shuffle_due
from webapp.rules.blackjack.table_rules import Rules

USABLE_SHARE = 0.001
"""An index is worth having only if this share of rounds lies on each side of it."""

_SKEWS = np.array([-1, -0.4, 0, 0.4, 1])
"""Where the shoe is valued, as shares of the greatest skew."""
_CARDS_IN_A_ROUND = 5.4
_MOST_DEPTHS = 48
_RUNNING_COUNTS = np.arange(-40, 41)
"""The running counts at each depth, in steps from their mean. They span four deviations."""
_MOST_REMOVED = 0.65
_FEWEST_LEFT = 2.2
"""An average shoe loses no more than that share of a rank, and keeps more than a pair of it."""
_FURTHEST = 1.25
"""Curves are followed this far, as a share of the greatest skew, and are flat beyond.

Followed further they give false plays, such as surrendering 20 at an extreme count.
"""


class CountModel:
    """The counts at which a table's rounds begin.

    The running count at each depth is taken to be normal, on the steps that the tags allow.
    Private arrays are (depths, running counts), or (depths, 1), and tags are in hundredths.

    Attributes:
        counts: (counts,): every count that can come, rising in steps of 1.
        shares: (counts,): the share of rounds that begin at each.
    """

    def __init__(self, rules: Rules, tags: Tags) -> None:
        self._tags, self._start = tags, tags.start(rules.decks)
        self._fresh = np.array(fresh_shoe(rules.decks))
        self._size = size = int(self._fresh.sum())
        self._mean_tag = tags.deck_total / DECK_SIZE
        self._centred = np.array(tags.hundredths) - self._mean_tag
        self._tag_variance = float(self._fresh @ self._centred**2) / size

        self._dealt, rounds = _depths(rules, size)
        deviation = np.sqrt(self._tag_variance * self._dealt * (size - self._dealt) / (size - 1))
        step = tags.step * np.maximum(np.ceil(deviation / 10 / tags.step), 1).astype(int)
        mean = self._dealt * self._mean_tag
        self._added: Ints = (np.rint(mean / step).astype(int) + _RUNNING_COUNTS) * step
        score = (self._added - mean) / np.maximum(deviation, 1e-3)
        density = np.exp(-0.5 * score**2) * (abs(score) <= 4)
        self._weights: Floats = density / density.sum(axis=1, keepdims=True) * rounds / rounds.sum()

        met = self._counts_after(0, 0)[self._weights > 0]
        self.counts: Ints = np.arange(met.min(), met.max() + 1)
        self._at_bet = self._positions(0, 0)
        self.shares = self._sum_by_count(self._weights, self._at_bet)
        self._greatest_skew = self._usable_skew()

    def average_shoes(self) -> list[Composition]:
        """Give the shoes to value. The middle one is the fresh shoe."""
        slope = self._centred / (DECK_SIZE * self._tag_variance)
        shoes = self._fresh * (1 - np.outer(_SKEWS * self._greatest_skew, slope))
        return [tuple(shoe) for shoe in shoes.tolist()]

    def fit(self, figures: Floats, times: Floats | None = None) -> Floats:
        """Turn (…, shoes) figures for `average_shoes` into (…, powers) curves.

        `times` are more such figures. Each factor is fitted by itself, being nearly straight
        where their product is not, and the curves are then multiplied.
        """
        to_curve = np.linalg.inv(np.vander(_SKEWS, increasing=True)).T
        first = figures @ to_curve
        second = (np.ones(len(_SKEWS)) if times is None else times) @ to_curve
        product = np.zeros((*first.shape[:-1], 2 * len(_SKEWS) - 1))
        for power in range(len(_SKEWS)):
            product[..., power : power + len(_SKEWS)] += first * second[..., power, None]
        return product

    def powers_by_count(self, added: int, cards: int, bets: Floats) -> Floats:
        """Give the (powers, counts) array that turns a curve into a sum over each count's rounds.

        The count is that after `cards` more cards are seen, whose tags come to `added`. Each
        round is weighted by its share and by `bets`, (counts,), at the count before those cards.
        """
        # The average shoe is the one that has this skew once those cards are taken from it.
        taken = (added - cards * self._mean_tag) * DECK_SIZE
        skew = (self._skews_after(added, cards) * (self._size - cards) - taken) / self._size
        skew = np.clip(skew / self._greatest_skew, -_FURTHEST, _FURTHEST)
        weighted = [self._weights * bets[self._at_bet]]
        for _ in range(2 * len(_SKEWS) - 2):
            weighted.append(weighted[-1] * skew)
        positions = self._positions(added, cards)
        return np.array([self._sum_by_count(power, positions) for power in weighted])

    def _skews_after(self, added: int, cards: int) -> Floats:
        seen = self._dealt + cards
        excess = self._added + added - seen * self._mean_tag
        return np.asarray(excess * DECK_SIZE / np.maximum(self._size - seen, 1))

    def _counts_after(self, added: int, cards: int) -> Ints:
        unseen = (self._size - cards - self._dealt).ravel().tolist()
        by_depth = zip(self._start + self._added + added, unseen, strict=True)
        return np.array([self._tags.count_from(running, left) for running, left in by_depth])

    def _positions(self, added: int, cards: int) -> Ints:
        """Give the place in `counts` of each count after some more cards."""
        return np.asarray(
            np.clip(self._counts_after(added, cards) - self.counts[0], 0, len(self.counts) - 1)
        )

    def _sum_by_count(self, figures: Floats, positions: Ints) -> Floats:
        return np.bincount(positions.ravel(), figures.ravel(), len(self.counts)).astype(float)

    def _usable_skew(self) -> float:
        """Give a skew a little past all the usable counts, if a shoe can have it."""
        skews = abs(self._skews_after(0, 0))
        usable = np.quantile(skews, 1 - USABLE_SHARE, weights=self._weights, method="inverted_cdf")
        removed = min(_MOST_REMOVED, 1 - _FEWEST_LEFT / self._fresh.min())
        possible = removed * DECK_SIZE * self._tag_variance / abs(self._centred).max()
        return float(np.clip(1.1 * usable, possible / 10, possible))


def _depths(rules: Rules, size: int) -> tuple[Ints, Floats]:
    """Give depths at which rounds begin, and how many rounds each stands for: both (depths, 1)."""
    later = [dealt for dealt in range(4, size) if not shuffle_due(rules, dealt, size)]
    stride = len(later) // _MOST_DEPTHS + 1
    depths = np.array([0, *later[stride // 2 :: stride]])[:, None]
    return depths, np.where(depths, stride / _CARDS_IN_A_ROUND, 1)
