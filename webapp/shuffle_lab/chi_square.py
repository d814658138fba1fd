"""Chi-square tests of a sample of shuffles.

A `table` counts how often the card from each position (rows) ended at each position (columns).
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from math import erfc, exp, fsum, inf, lgamma, log, sqrt
from statistics import NormalDist

import numpy as np
from numpy.typing import NDArray

from webapp.shuffle_lab.exact import Grid

Tally = NDArray[np.int64]

LEVEL = 0.01
"""How often a test rejects a claim that is true."""

# The usual five is too few this far into the tail, where `agreement` reads the distribution.
_LEAST_EXPECTED = 20


@dataclass(frozen=True)
class ChiSquare:
    """A statistic, its degrees of freedom, and the chance of one so large if the claim holds."""

    statistic: float
    freedom: int
    chance: float

    @property
    def rejects(self) -> bool:
        """Whether the sample is too far from the claim to put down to luck."""
        return self.chance < LEVEL


def tail(statistic: float, freedom: int) -> float:
    """Give the chance that a chi-square variable is at least `statistic`."""
    if statistic <= 0 or not freedom:
        return 1.0
    half, odd = statistic / 2, freedom % 2
    powers = (step + odd / 2 for step in range(freedom // 2))
    terms = (exp(power * log(half) - half - lgamma(power + 1)) for power in powers)
    return min(1.0, odd * erfc(sqrt(half)) + fsum(terms))


def tabulate(decks: NDArray[np.uint8]) -> Tally:
    """Count where each card ended, in decks given as rows of starting positions."""
    cards = decks.shape[1]
    cells = decks.astype(np.int64) * cards + np.arange(cards)
    return np.bincount(cells.ravel(), minlength=cards**2).reshape(cards, cards).astype(np.int64)


def fairness(table: Tally) -> ChiSquare:
    """Test the claim that every order is equally likely, on the whole table.

    A shuffle fills each row and each column once, so the table is not multinomial. With n cards,
    Pearson's sum is n / (n − 1) times a chi-square variable of (n − 1)² degrees of freedom.
    """
    cards = len(table)
    expected = table.mean()
    statistic = float(((table - expected) ** 2).sum() / expected * (cards - 1) / cards)
    freedom = (cards - 1) ** 2
    return ChiSquare(statistic, freedom, tail(statistic, freedom))


def shuffles_to_see(excess: Grid) -> float:
    """Estimate how large a sample `fairness` needs to catch this bias about half the time."""
    cards = len(excess)
    freedom = (cards - 1) ** 2
    gain_per_shuffle = float((excess**2).sum()) * (cards - 1) / cards**2
    # Wilson and Hilferty's approximation of the statistic at which the test rejects.
    spread = 2 / (9 * freedom)
    critical = freedom * (1 - spread + NormalDist().inv_cdf(1 - LEVEL) * sqrt(spread)) ** 3
    return (critical - freedom) / gain_per_shuffle if gain_per_shuffle else inf


def fit(counts: Iterable[int], expected: Iterable[float]) -> ChiSquare:
    """Test counts of independent draws, pooling neighbouring cells until each expects enough."""
    seen, due = [0], [0.0]
    for count, mean in zip(counts, expected, strict=True):
        if count and not mean:
            return ChiSquare(inf, 0, 0.0)
        if due[-1] >= _LEAST_EXPECTED:
            seen.append(0)
            due.append(0.0)
        seen[-1] += count
        due[-1] += mean
    if len(due) > 1 and due[-1] < _LEAST_EXPECTED:
        seen[-2:], due[-2:] = [sum(seen[-2:])], [sum(due[-2:])]
    statistic = fsum((count - mean) ** 2 / mean for count, mean in zip(seen, due, strict=True))
    return ChiSquare(statistic, len(due) - 1, tail(statistic, len(due) - 1))


def agreement(table: Tally, chances: Grid) -> ChiSquare:
    """Test the claim that the table was drawn with these chances, and give the worst card's test.

    One card's row is multinomial, but how the rows depend on each other varies with the shuffle.
    Multiplying the least chance by the number of cards (Bonferroni) is safe however they do.
    """
    expected = chances * table[0].sum()
    worst = min(map(fit, table.tolist(), expected.tolist()), key=lambda row: row.chance)
    return replace(worst, chance=min(1.0, worst.chance * len(table)))
