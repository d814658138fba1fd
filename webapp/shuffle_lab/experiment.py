"""An experiment in the shuffle lab: its settings, its exact figures and its samples."""

from collections import Counter
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from string import ascii_uppercase
from typing import Self

import numpy as np
from numpy.typing import NDArray

from webapp.rules import Histogram
from webapp.rules.bridge import Conditions, high_card_points
from webapp.rules.bridge.hands import MOST_POINTS
from webapp.rules.cards.card import NEW_DECK
from webapp.rules.cards.hand import HAND_SIZE
from webapp.rules.errors import for_field
from webapp.rules.shuffling.algorithms import SHUFFLES
from webapp.rules.shuffling.random_stream import Stream
from webapp.rules.text.parsing import parse_choice, parse_whole, tidy
from webapp.shuffle_lab import chi_square, exact

LIMITS = {"passes": (1, 12), "cards": (3, len(NEW_DECK)), "sample": (1, 9999)}
MAX_CARDS_FOR_ORDERS = 4

MAX_SHUFFLES = 5000
MAX_STEPS = 320_000
"""A sample's shuffles × passes × cards, which its time follows, is at most this."""

_SUBJECTS = {
    "passes": "The number of passes",
    "cards": "The number of cards",
    "sample": "The sample number",
}


@dataclass(frozen=True)
class Positions:
    """Where the cards of a sample ended up, and what the tests make of it."""

    shuffles: int
    table: chi_square.Table
    fairness: chi_square.Verdict
    agreement: chi_square.Verdict
    shuffles_needed: float

    @property
    def bias_is_faint(self) -> bool:
        """Whether the true bias adds so little to the test that an alarm is mostly luck."""
        return self.shuffles_needed > 20 * self.shuffles


@dataclass(frozen=True)
class Orders:
    """Every order of a few cards, numbered from 0: exact counts of runs, and a sample's counts."""

    names: dict[int, str]
    runs: Histogram
    sampled: Histogram
    chances: dict[int, float]
    expected: dict[int, float]


@dataclass(frozen=True)
class Points:
    """High-card points in sampled hands, beside what fair deals would give."""

    sampled: Histogram
    expected: dict[int, float]
    fairness: chi_square.Verdict


@dataclass(frozen=True)
class Experiment:
    """A shuffle, and how it is tried. The same settings always draw the same sample."""

    shuffle: str = "swap"
    passes: int = 1
    cards: int = len(NEW_DECK)
    sample: int = 1

    @classmethod
    def parse(cls, **typed: str) -> Self:
        """Read settings as people type them. A blank one keeps its default."""
        given = {name: text for name, text in typed.items() if tidy(text)}
        with for_field("shuffle"):
            shuffle = parse_choice(given.pop("shuffle", cls.shuffle), SHUFFLES, "The shuffle")
        numbers = {}
        for name, text in given.items():
            with for_field(name):
                numbers[name] = parse_whole(text, *LIMITS[name], _SUBJECTS[name])
        return cls(shuffle, **numbers)

    @property
    def shuffles(self) -> int:
        """The size of the sample: as many hundreds as the bound on work allows."""
        return min(MAX_SHUFFLES, MAX_STEPS // (self.cards * self.passes) // 100 * 100)

    @property
    def next_sample(self) -> int:
        """The number of another sample, going round after the last."""
        return self.sample % LIMITS["sample"][1] + 1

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
        return Positions(
            self.shuffles,
            table,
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
        chances = {number: ways / runs.total for number, ways in runs}
        expected = {number: chance * self.shuffles for number, chance in chances.items()}
        return Orders(names, runs, sampled, chances, expected)

    def points(self) -> Points:
        """Count the points of the top 13 cards of shuffled new decks, which always have 52."""
        sampled = Histogram(0, MOST_POINTS)
        for hand in _decks(replace(self, cards=len(NEW_DECK)))[:, :HAND_SIZE].tolist():
            sampled.add(high_card_points([NEW_DECK[card] for card in hand]))
        expected = [chance * sampled.total for chance in _chances_of_points()]
        verdict = chi_square.fit((count for _, count in sampled), expected)
        return Points(sampled, dict(enumerate(expected)), verdict)


@lru_cache(maxsize=16)
def _decks(experiment: Experiment) -> NDArray[np.uint8]:
    shuffle, cards, passes = experiment.shuffle, experiment.cards, experiment.passes
    rng = Stream(f"lab {shuffle} {cards} {passes} {experiment.sample}".encode())
    decks = [exact.shuffled(shuffle, cards, passes, rng) for _ in range(experiment.shuffles)]
    return np.array(decks, dtype=np.uint8)


@cache
def _chances_of_points() -> tuple[float, ...]:
    totals = range(MOST_POINTS + 1)
    return tuple(float(Conditions(min_hcp=total, max_hcp=total).chance()) for total in totals)
