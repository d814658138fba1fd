"""Three ways to shuffle. Each gives a new list, and uses a fresh secret seed by default."""

import secrets
from collections.abc import Callable, Iterable
from typing import TypeVar

from webapp.rules.cards.card import Card
from webapp.rules.shuffling.random_stream import Randomness, Stream
from webapp.rules.text.parsing import parse_whole

_Item = TypeVar("_Item")

Shuffle = Callable[[Iterable[Card], Randomness | None], list[Card]]
"""The shape that all three shuffles share."""

SWAP_PASSES = range(7, 13)
MAX_PASSES = 1000


def rng_or_default(rng: Randomness | None) -> Randomness:
    """Give `rng`, or a stream from a fresh secret seed."""
    if rng is None:
        return Stream(secrets.token_bytes(32))
    if not hasattr(rng, "randrange"):
        raise TypeError(
            f"rng must have randrange, as random.Random(seed) does, and {rng!r} has not."
        )
    return rng


def fisher_yates(items: Iterable[_Item], rng: Randomness | None = None) -> list[_Item]:
    """Swap each item with one at or after it, which makes every order equally likely."""
    order, below = list(items), rng_or_default(rng).randrange
    size = len(order)
    for here in range(size - 1):
        there = here + below(size - here)
        order[here], order[there] = order[there], order[here]
    return order


def swap_shuffle(
    items: Iterable[_Item], rng: Randomness | None = None, passes: int | None = None
) -> list[_Item]:
    """Swap each item with one anywhere. One pass is biased, so the default is 7 to 12."""
    order, below = list(items), rng_or_default(rng).randrange
    size = len(order)
    for _ in range(SWAP_PASSES[below(len(SWAP_PASSES))] if passes is None else _passes(passes)):
        for here in range(size):
            there = below(size)
            order[here], order[there] = order[there], order[here]
    return order


def riffle(items: Iterable[_Item], rng: Randomness | None = None, passes: int = 7) -> list[_Item]:
    """Cut and interleave as a person does, by the Gilbert-Shannon-Reeds model."""
    order, below = list(items), rng_or_default(rng).randrange
    size = len(order)
    for _ in range(_passes(passes)):
        # A fair bit for each place says which packet fills it. That makes the cut binomial
        # and every interleaving of the two packets equally likely, which is the model.
        bits = below(1 << size)
        cut = size - bits.bit_count()
        packets = iter(order[:cut]), iter(order[cut:])
        order = [next(packets[bits >> place & 1]) for place in range(size)]
    return order


def _passes(passes: int) -> int:
    if isinstance(passes, int) and 1 <= passes <= MAX_PASSES:
        return passes
    return parse_whole(passes, 1, MAX_PASSES, "The number of passes")


SHUFFLES: dict[str, Shuffle] = {
    "fisher-yates": fisher_yates,
    "swap": swap_shuffle,
    "riffle": riffle,
}
