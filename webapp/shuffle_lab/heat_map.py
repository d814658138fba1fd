"""The geometry of a heat map: a grid of chances with a row for each start, drawn in shades."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

SHADE_STEPS = (0.5, 0.8, 0.9, 0.98, 1.02, 1.1, 1.25, 2)
"""Where a heat map turns a shade darker, in multiples of the fair chance."""

MAX_LABELLED_CARDS = 6
"""A larger map's cells are too small to write their chances in."""


class Label(NamedTuple):
    """A chance written at the middle of its cell. `x` and `y` are shares of the map's side."""

    x: float
    y: float
    chance: float
    on_dark: bool


class Swatch(NamedTuple):
    """A shade in the key, from `left` to `right` of its width, and the step at which it ends."""

    shade: int
    left: float
    right: float
    step: float | None


@dataclass(frozen=True)
class HeatMap:
    """`chances[start][end]` is the chance that the card at `start` ends at `end`."""

    chances: Sequence[Sequence[float]]

    @property
    def size(self) -> int:
        """The number of cards, and so of rows and of columns."""
        return len(self.chances)

    def paths(self) -> dict[int, str]:
        """Give one SVG path for each shade, which is far smaller than a `rect` for each cell.

        A cell is one unit square, and each run of cells of one shade is a horizontal line.
        """
        paths: defaultdict[int, str] = defaultdict(str)
        for y, row in enumerate(self.chances):
            x = 0
            for tone, cells in groupby(shade(chance * self.size) for chance in row):
                length = len(list(cells))
                paths[tone] += f"M{x} {y}h{length}"
                x += length
        return paths

    def labels(self) -> list[Label]:
        """Give each cell's label, or none for a large map."""
        size = self.size
        if size > MAX_LABELLED_CARDS:
            return []
        return [
            Label((x + 0.5) / size, (y + 0.5) / size, chance, shade(chance * size) > shade(1))
            for y, row in enumerate(self.chances)
            for x, chance in enumerate(row)
        ]


def shade(ratio: float) -> int:
    """Give the shade, from 0 for the palest, of a chance that is `ratio` times the fair one."""
    # Rounding keeps equal chances that lie on a step from falling on both sides of it.
    return bisect(SHADE_STEPS, round(ratio, 9))


def key_swatches() -> list[Swatch]:
    """Give the key to the shades, palest first. The darkest has no upper step."""
    steps = (*SHADE_STEPS, None)
    return [
        Swatch(tone, tone / len(steps), (tone + 1) / len(steps), step)
        for tone, step in enumerate(steps)
    ]
