"""An experiment in the shuffle lab: its exact figures and its samples."""

from collections import Counter
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from string import ascii_uppercase
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from webapp.rules import Histogram
from webapp.rules.bridge import Conditions, high_card_points
from webapp.rules.bridge.hands import MOST_POINTS
from webapp.rules.cards.card import NEW_DECK
from webapp.rules.cards.hand import HAND_SIZE
from webapp.rules.shuffling.algorithms import SHUFFLES
from webapp.rules.shuffling.random_stream import Stream
from webapp.shuffle_lab import chi_square, exact
from webapp.shuffle_lab.inputs import LIMITS, Setup

MAX_CARDS_FOR_ORDERS = 4
MAX_RUNS_SHOWN = 99_999
"""Larger counts of runs do not fit over their bars, and are shown as chances."""

MAX_SHUFFLES = 5000
MAX_SAMPLE_WORK = 320_000
"""A sample's shuffles × passes × cards, which its time follows, is at most this."""


class Journey(NamedTuple):
    """A card's start and end, from 1, and its chance: if fair, exactly, and in the sample."""

    start: int
    end: int
    fair: float
    exact: float
    sampled: float


@dataclass(frozen=True)
class Positions:
    """Where the cards of a sample ended up, and what the tests make of it."""

    shuffles: int
    shares: exact.Grid
    journeys: list[Journey]
    fairness: chi_square.ChiSquare
    agreement: chi_square.ChiSquare
    shuffles_needed: float


@dataclass(frozen=True)
class Orders:
    """Every order of a few cards, numbered from 0: exact counts of runs, and a sample's counts."""

    names: dict[int, str]
    runs: Histogram
    sampled: Histogram
    expected: dict[int, float]

    @property
    def runs_fit(self) -> bool:
        """Whether the counts of runs are short enough to write on a chart."""
        return self.runs.total <= MAX_RUNS_SHOWN

    @property
    def crowded(self) -> bool:
        """Whether there are so many orders that their names must be turned to fit."""
        return len(self.names) > 6


@dataclass(frozen=True)
class Points:
    """High-card points in sampled hands, beside what fair deals would give."""

    sampled: Histogram
    expected: dict[int, float]
    fairness: chi_square.ChiSquare


@dataclass(frozen=True)
class Experiment(Setup):
    """The figures for a setup. The same setup always draws the same sample."""

    @property
    def shuffles(self) -> int:
        """The size of the sample: as many hundreds as the bound on work allows."""
        return min(MAX_SHUFFLES, MAX_SAMPLE_WORK // (self.cards * self.passes) // 100 * 100)

    def destinations(self) -> dict[str, exact.Destinations]:
        """Give where the cards end up under each shuffle, for these cards and passes."""
        return {name: exact.destinations(name, self.cards, self.passes) for name in SHUFFLES}

    def distances(self) -> dict[int, float] | None:
        """Give the distance from random after each number of riffles; None for other shuffles."""
        if self.shuffle != "riffle":
            return None
        least, most = LIMITS["passes"]
        return {count: exact.riffle_distance(self.cards, count) for count in range(least, most + 1)}

    def positions(self) -> Positions:
        """Test the sample against a fair shuffle and against the exact figures."""
        table = chi_square.tabulate(_decks(self))
        truth = exact.destinations(self.shuffle, self.cards, self.passes)
        shares = table / self.shuffles
        notable = dict.fromkeys(((0, 0), truth.likeliest, truth.rarest, (self.cards - 1, 0)))
        return Positions(
            self.shuffles,
            shares,
            [
                Journey(
                    start + 1,
                    end + 1,
                    1 / self.cards,
                    truth.chances[start, end],
                    shares[start, end],
                )
                for start, end in notable
            ],
            chi_square.fairness(table),
            chi_square.agreement(table, truth.chances),
            chi_square.shuffles_to_see(truth.excess),
        )

    def orders(self) -> Orders | None:
        """Count every order, with the cards named from A; None when there are too many."""
        if self.cards > MAX_CARDS_FOR_ORDERS:
            return None
        counts = exact.order_counts(self.shuffle, self.cards, self.passes)
        seen = Counter(map(tuple, _decks(self).tolist()))
        names, runs, sampled = {}, Histogram(0, len(counts) - 1), Histogram(0, len(counts) - 1)
        for number, (order, ways) in enumerate(counts.items()):
            names[number] = "".join(ascii_uppercase[card] for card in order)
            runs.add(number, ways)
            sampled.add(number, seen[order])
        expected = {number: ways / runs.total * self.shuffles for number, ways in runs}
        return Orders(names, runs, sampled, expected)

    def points(self) -> Points:
        """Count the points of the top 13 cards of shuffled new decks, which always have 52."""
        sampled = Histogram(0, MOST_POINTS)
        for hand in _decks(replace(self, cards=len(NEW_DECK)))[:, :HAND_SIZE].tolist():
            sampled.add(high_card_points([NEW_DECK[card] for card in hand]))
        expected = [chance * sampled.total for chance in _chances_of_points()]
        verdict = chi_square.fit((count for _, count in sampled), expected)
        return Points(sampled, dict(enumerate(expected)), verdict)


@lru_cache(maxsize=2)
def _decks(experiment: Experiment) -> NDArray[np.uint8]:
    """Give the sample, of shape (shuffles, cards): each row holds its cards' starting positions."""
    shuffle, cards, passes = experiment.shuffle, experiment.cards, experiment.passes
    rng = Stream(f"lab {shuffle} {cards} {passes} {experiment.sample}".encode())
    decks = [exact.shuffled(shuffle, cards, passes, rng) for _ in range(experiment.shuffles)]
    return np.array(decks, dtype=np.uint8)


@cache
def _chances_of_points() -> tuple[float, ...]:
    totals = range(MOST_POINTS + 1)
    return tuple(float(Conditions(min_hcp=total, max_hcp=total).chance()) for total in totals)
