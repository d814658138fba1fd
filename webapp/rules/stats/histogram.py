"""Counts of whole numbers in a range."""

from collections import Counter
from collections.abc import Iterator

from webapp.rules.errors import BadInput


class Histogram:
    """How often each integer from `minimum` to `maximum` came up. It prints as `74:3 75:5`."""

    def __init__(self, minimum: int, maximum: int) -> None:
        if not _is_integer(minimum) or not _is_integer(maximum):
            raise BadInput(f"A histogram's ends are integers, not {minimum!r} and {maximum!r}.")
        if minimum > maximum:
            raise BadInput(f"The minimum, {minimum}, is above the maximum, {maximum}.")
        self.minimum = int(minimum)
        self.maximum = int(maximum)
        self._counts: Counter[int] = Counter()

    def __getitem__(self, value: int) -> int:
        return self._counts[self._checked(value)]

    def __iter__(self) -> Iterator[tuple[int, int]]:
        """Give each value in the range with its count, zeros too."""
        return ((value, self._counts[value]) for value in range(self.minimum, self.maximum + 1))

    def __str__(self) -> str:
        return " ".join(f"{value}:{count}" for value, count in sorted((+self._counts).items()))

    @property
    def total(self) -> int:
        """How many values have been counted."""
        return self._counts.total()

    def add(self, value: int, times: int = 1) -> None:
        """Count a value, once by default."""
        if not _is_integer(times) or times < 0:
            raise BadInput(f"A value is counted a whole number of times, not {times!r}.")
        self._counts[self._checked(value)] += int(times)

    def graph(self) -> str:
        """Draw a line for each value in the range: `74: ***`, or `77:` for none."""
        return "\n".join(f"{value}: {'*' * count}".rstrip() for value, count in self)

    def _checked(self, value: int) -> int:
        if not _is_integer(value):
            raise BadInput(f"A histogram counts integers, not {value!r}.")
        if not self.minimum <= value <= self.maximum:
            raise BadInput(f"{value} is outside the range {self.minimum} to {self.maximum}.")
        return int(value)


def _is_integer(value: object) -> bool:
    # NumPy's integers pass too. isinstance with SupportsIndex says the same, far more slowly.
    return hasattr(value, "__index__")
