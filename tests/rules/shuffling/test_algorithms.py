import hashlib
import itertools
from collections import Counter

import pytest

from tests.reference import document
from webapp.rules import BadInput, fisher_yates, riffle, swap_shuffle
from webapp.rules.shuffling.random_stream import Stream


class Script:
    """Chance that gives these numbers, then zeros, and notes what it was asked."""

    def __init__(self, *numbers):
        self.numbers, self.asked = iter(numbers), []

    def randrange(self, stop):
        self.asked.append(stop)
        return next(self.numbers, 0)


def orders(shuffle, cards, runs, **options):
    return Counter("".join(shuffle(cards, Script(*run), **options)) for run in runs)


def test_fisher_yates_gives_every_order_exactly_once():
    found = orders(fisher_yates, "0123", itertools.product(range(4), range(3), range(2)))
    assert list(found.values()) == [1] * 24


@pytest.mark.parametrize("size", [3, 4])
def test_one_swap_pass_has_the_known_bias(size):
    runs = itertools.product(range(size), repeat=size)
    known = document("shuffle_bias.json")[f"swap_{size}_cards"]
    assert orders(swap_shuffle, "0123"[:size], runs, passes=1) == known


@pytest.mark.parametrize(("first", "passes"), [(0, 7), (5, 12)])
def test_the_swap_shuffle_makes_seven_to_twelve_passes(first, passes):
    rng = Script(first)
    swap_shuffle(range(52), rng)
    assert rng.asked == [6] + [52] * 52 * passes


def test_one_riffle_of_three_cards_follows_the_model():
    found = orders(riffle, "012", [(bits,) for bits in range(8)], passes=1)
    assert found == {"012": 4, "102": 1, "120": 1, "021": 1, "201": 1}


@pytest.mark.parametrize("passes", [0, 1001, 1.5])
def test_a_bad_number_of_passes_is_refused(passes):
    with pytest.raises(BadInput, match="from 1 to 1,000"):
        riffle("abc", passes=passes)


def test_the_stream_is_shake_256_in_words_however_far_it_is_read():
    stream, raw = Stream(b"seed"), hashlib.shake_256(b"seed").digest(4 * 1502)
    assert b"".join(stream.randrange(2**32).to_bytes(4) for _ in range(1500)) == raw[:6000]
    assert stream.randrange(2**64) == int.from_bytes(raw[6000:])


def test_the_stream_skips_numbers_that_would_favour_low_ones():
    words, stream, stop = Stream(b"x"), Stream(b"x"), 2**31 + 1
    kept = [word for word in (words.randrange(2**32) for _ in range(40)) if word < stop]
    assert len(kept) < 40
    assert [stream.randrange(stop) for _ in kept] == kept
    with pytest.raises(ValueError, match="no number"):
        stream.randrange(0)
