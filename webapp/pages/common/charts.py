"""Where the parts of a chart go. Templates draw what these functions lay out."""

import math
from collections.abc import Mapping, Sequence
from decimal import Decimal
from typing import NamedTuple

from webapp.rules import Histogram

_BASELINE = 148
_TALLEST_BAR = 130
_PHONE_CHARACTERS = 44
"""About how many characters fit across a chart on a phone."""
_SHARE_CHARACTERS = len("4.17%")


class Bar(NamedTuple):
    """A bar's figures and place.

    Its slot runs from `left` to `right`, and the bar itself starts at `x`. Places across are in
    percent of the width, and the rest in pixels.
    """

    label: object
    amount: int
    expected: float | None
    left: float
    x: float
    middle: float
    right: float
    top: float
    height: float
    expected_y: float
    figure_y: float
    is_labelled: bool


class BarChart(NamedTuple):
    """Bars `bar_width` percent wide on a `baseline`, with labels at `label_y`."""

    bars: list[Bar]
    bar_width: float
    baseline: int
    label_y: int
    height: int
    has_room_for_figures: bool


def bar_chart(
    counts: Histogram,
    labels: Mapping[int, object] | None = None,
    expected: Mapping[int, float] | None = None,
    upright: bool = False,
    shares: bool = False,
) -> BarChart:
    """Lay out a histogram. Labels that are not `upright` are thinned until they fit a phone."""
    amounts = dict(counts)
    labels = labels or {value: value for value in amounts}
    expected = expected or {}
    most = max(1, *amounts.values(), *expected.values())
    longest = max(len(str(label)) for label in labels.values())
    every = 1 if upright else math.ceil(len(amounts) * (longest + 1) / _PHONE_CHARACTERS)
    slot = 100 / len(amounts)

    def level(amount: float) -> float:
        return round(_BASELINE - _TALLEST_BAR * amount / most, 1)

    bars = [
        Bar(
            label=labels[value],
            amount=amount,
            expected=expected.get(value),
            left=round(slot * place, 2),
            x=round(slot * (place + 0.1), 2),
            middle=round(slot * (place + 0.5), 2),
            right=round(slot * (place + 1), 2),
            top=level(amount),
            height=round(_BASELINE - level(amount), 1),
            expected_y=level(expected.get(value, 0)),
            figure_y=round(level(max(amount, expected.get(value, 0))) - 5, 1),
            is_labelled=place % every == 0,
        )
        for place, (value, amount) in enumerate(amounts.items())
    ]
    figure_length = _SHARE_CHARACTERS if shares else len(str(int(most)))
    return BarChart(
        bars,
        round(slot * 0.8, 2),
        _BASELINE,
        label_y=_BASELINE + (4 + 5 * longest if upright else 16),
        height=_BASELINE + (4 + 10 * longest if upright else 22),
        has_room_for_figures=len(bars) * (figure_length + 1) <= _PHONE_CHARACTERS + 4,
    )


class LineChart(NamedTuple):
    """A line's `points` in a square of side 100, whose top is `high` and whose foot is `low`."""

    points: list[tuple[float, float]]
    low: Decimal | float
    high: Decimal | float
    rounds: int

    def x_of(self, number: int) -> float:
        """Give how far across a round is."""
        return round(100 * number / self.rounds, 1)


def line_chart(line: Sequence[tuple[int, Decimal | float]]) -> LineChart:
    """Lay out amounts by round, from round 0."""
    low, high = min(amount for _, amount in line), max(amount for _, amount in line)
    width, span = line[-1][0] or 1, float(high) - float(low) or 1
    chart = LineChart([], low, high, width)
    points = [
        (chart.x_of(number), round(100 * (float(high) - float(amount)) / span, 1))
        for number, amount in line
    ]
    return chart._replace(points=points)


def share_points(shares: Sequence[float]) -> list[tuple[float, float]]:
    """Lay out shares evenly across a square of side 100, with 1 at its top and 0 at its foot."""
    width = len(shares) - 1 or 1
    return [(round(100 * at / width, 1), round(100 - 100 * it, 1)) for at, it in enumerate(shares)]


def signed_bars(values: Mapping[str, float]) -> dict[str, tuple[float, float]]:
    """Give the left edge and width, in percent, of bars that go either way from the middle.

    Half the width stands for 1, or for the largest value if that is more.
    """
    reach = max(1, *map(abs, values.values()))
    return {
        name: (round(50 + 50 * min(value, 0) / reach, 1), round(50 * abs(value) / reach, 1))
        for name, value in values.items()
    }
