"""Random numbers that anyone can reproduce from a seed."""

import hashlib
import struct
from collections.abc import Iterator
from typing import Protocol

_WORD = 2**32


class Randomness(Protocol):
    """A source of random numbers: a `Stream`, or a `random.Random`."""

    def randrange(self, stop: int, /) -> int:
        """Give a number from 0 to `stop - 1`, each as likely as the others."""


class Stream:
    """SHAKE-256 of a seed, read as big-endian 32-bit numbers. It never changes between releases."""

    def __init__(self, seed: bytes) -> None:
        self._next = _words(seed).__next__

    def randrange(self, stop: int, /) -> int:
        """Give a number from 0 to `stop - 1`, skipping those that would favour low ones.

        A `stop` past 2**32 joins as many 32-bit numbers as it needs, the first one highest.
        """
        if stop < 1:
            raise ValueError(f"There is no number from 0 to {stop - 1}.")
        while True:
            number, span = self._next(), _WORD
            while span < stop:
                number, span = number << 32 | self._next(), span << 32
            if number < span - span % stop:
                return number % stop


def _words(seed: bytes) -> Iterator[int]:
    # hashlib cannot resume a SHAKE output, so ask for twice as much each time.
    shake, done, wanted = hashlib.shake_256(seed), 0, 512
    while True:
        yield from struct.unpack_from(f">{wanted - done}I", shake.digest(4 * wanted), 4 * done)
        done, wanted = wanted, 2 * wanted
