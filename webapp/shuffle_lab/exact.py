"""Exact figures for the three shuffles. Positions count from 0, the top of the deck."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from fractions import Fraction
from itertools import permutations, product, repeat
from math import comb, factorial

import numpy as np
from numpy.typing import NDArray

from webapp.rules.shuffling.algorithms import fisher_yates, riffle, swap_shuffle
from webapp.rules.shuffling.random_stream import Randomness

Grid = NDArray[np.float64]


@dataclass(frozen=True)
class Destinations:
    """Where each card ends up, as grids with a row for each start and a column for each end.

    `excess` is each chance over the fair one, less 1. It is worked out apart from `chances`,
    in which a bias would be lost to rounding after many passes.
    """

    chances: Grid
    excess: Grid

    @property
    def worst(self) -> float:
        """The largest gap between a chance and the fair one, as a share of the fair one."""
        return float(np.abs(self.excess).max())

    @property
    def likeliest(self) -> tuple[int, int]:
        """The start and end of the likeliest journey, or of one that ties for it."""
        return divmod(int(self.excess.argmax()), len(self.excess))

    @property
    def rarest(self) -> tuple[int, int]:
        """The start and end of the rarest journey, or of one that ties for it."""
        return divmod(int(self.excess.argmin()), len(self.excess))


def shuffled(shuffle: str, cards: int, passes: int, rng: Randomness) -> list[int]:
    """Put the numbers below `cards` through the shuffle that the games use."""
    order = list(range(cards))
    if shuffle == "swap":
        return swap_shuffle(order, rng, passes)
    if shuffle == "riffle":
        return riffle(order, rng, passes)
    for _ in range(passes):
        order = fisher_yates(order, rng)
    return order


def destinations(shuffle: str, cards: int, passes: int) -> Destinations:
    """Follow one card at a time, as a Markov chain on its position."""
    once = _ONE_PASS[shuffle](cards)
    power = np.linalg.matrix_power
    return Destinations(power(once, passes), cards * power(once - 1 / cards, passes))


def _fisher_yates_pass(cards: int) -> Grid:
    return np.full((cards, cards), 1 / cards)


def _swap_pass(cards: int) -> Grid:
    chances = np.eye(cards)
    for here in range(cards):
        # The card at `here` goes anywhere, and every card has one chance of being brought there.
        chances = (chances * (cards - 1) + chances[:, [here]]) / cards
        chances[:, here] = 1 / cards
    return chances


def _riffle_pass(cards: int) -> Grid:
    # A card of the top packet lands at `end` when that place, and exactly `start` of those above
    # it, are filled from the top packet. The bottom packet is the same, seen from below.
    from_top: Grid = np.array(
        [[comb(end, start) / 2 ** (end + 1) for end in range(cards)] for start in range(cards)]
    )
    return from_top + np.flip(from_top)


_ONE_PASS: dict[str, Callable[[int], Grid]] = {
    "fisher-yates": _fisher_yates_pass,
    "swap": _swap_pass,
    "riffle": _riffle_pass,
}


class _ScriptedRandom:
    """A source of random numbers that gives set answers, and notes each range asked for."""

    def __init__(self, answers: Iterable[int]) -> None:
        self._answers = iter(answers)
        self.asked: list[int] = []

    def randrange(self, stop: int, /) -> int:
        self.asked.append(stop)
        return next(self._answers)


def order_counts(shuffle: str, cards: int, passes: int) -> dict[tuple[int, ...], int]:
    """Count the equally likely runs that give each order. It is for a handful of cards."""
    probe = _ScriptedRandom(repeat(0))
    shuffled(shuffle, cards, 1, probe)
    runs = product(*map(range, probe.asked))
    once = Counter(tuple(shuffled(shuffle, cards, 1, _ScriptedRandom(run))) for run in runs)
    counts = once
    for _ in range(passes - 1):
        before, counts = counts, Counter()
        for (order, ways), (step, more) in product(before.items(), once.items()):
            counts[tuple(order[place] for place in step)] += ways * more
    return {order: counts[order] for order in permutations(range(cards))}


def riffle_distance(cards: int, passes: int) -> float:
    """Give the total variation distance between a riffled deck and a fair one.

    By Bayer and Diaconis's formula, an order's chance depends only on its rising sequences.
    """
    packets, orders = 2**passes, factorial(cards)
    runs = packets**cards
    gap = sum(
        count * abs(comb(packets + cards - rising, cards) * orders - runs)
        for rising, count in enumerate(_orders_by_rising_sequences(cards), 1)
    )
    return float(Fraction(gap, 2 * runs * orders))


def _orders_by_rising_sequences(cards: int) -> list[int]:
    """Give the Eulerian numbers: how many orders have 1, 2, ... rising sequences."""
    row = [1]
    for size in range(2, cards + 1):
        padded = [0, *row, 0]
        row = [(k + 1) * padded[k + 1] + (size - k) * padded[k] for k in range(size)]
    return row
