"""The chance of drawing given multisets from a shoe, after each of many removals.

One order of a multiset has the chance of a falling factorial for each rank, over a falling
factorial for the size. Removals have most of those eleven factors in common, so the products are
built in halves, and each distinct half is multiplied out once.
"""

from dataclasses import dataclass

import numpy as np

from webapp.odds.multisets import row_keys
from webapp.odds.points import Counts, Floats, Ints

# OpenBLAS keeps a product of up to this many multiplications on the calling thread.
_BATCH = 1 << 18


def factors(counts: Ints) -> Ints:
    """Put each multiset's size in front of its counts."""
    return np.column_stack([counts.sum(axis=1), counts])


@dataclass(frozen=True)
class _Product:
    """Row i is row `left_rows[i]` of `left` times row `right_rows[i]` of `right`.

    A side that is a number is that single factor, with a row for each number of cards removed.
    """

    left: "_Product | int"
    left_rows: Ints
    right: "_Product | int"
    right_rows: Ints


def _plan(columns: Ints, first: int) -> tuple[_Product, Ints]:
    """Plan the products for the distinct rows, and say which of them each row is."""
    _, sample, rows = np.unique(row_keys(columns), return_index=True, return_inverse=True)
    # Low cards vary the most, so a third of the columns is half of the variety.
    cut = max(1, columns.shape[1] // 3)
    left, right = columns[sample, :cut], columns[sample, cut:]
    return _Product(*_side(left, first), *_side(right, first + cut)), rows


def _side(columns: Ints, first: int) -> tuple[_Product | int, Ints]:
    return (first, columns[:, 0].copy()) if columns.shape[1] == 1 else _plan(columns, first)


def _multiply(side: _Product | int, tables: Floats) -> Floats:
    if isinstance(side, int):
        return tables[:, side]
    product = _multiply(side.left, tables)[side.left_rows]
    product *= _multiply(side.right, tables)[side.right_rows]
    return product


class Removals:
    """Multisets of cards to take out of a shoe, one at a time. `rows` maps them to results."""

    def __init__(self, counts: Ints) -> None:
        columns = factors(counts)
        self._most = int(columns.max())
        self._product, self.rows = _plan(columns, 0)

    def chances(self, shoe: Counts, draws: Ints, orders: Floats) -> Floats:
        """Give the chance of some events after each distinct removal.

        `draws` holds the `factors` of multisets, and `orders[i, j]` says how many orders of
        multiset i belong to event j. A removal that the shoe cannot supply gets finite nonsense.
        """
        tables = self._tables(shoe, draws)
        plan = self._product
        left, right = _multiply(plan.left, tables), _multiply(plan.right, tables)
        chances = np.empty((len(plan.left_rows), orders.shape[1]))
        step = max(1, _BATCH // orders.size)
        for start in range(0, len(chances), step):
            batch = slice(start, start + step)
            product = left[plan.left_rows[batch]]
            product *= right[plan.right_rows[batch]]
            np.matmul(product, orders, out=chances[batch])
        return chances

    def _tables(self, shoe: Counts, draws: Ints) -> Floats:
        """Give the falling factorials, by cards removed, factor and multiset drawn."""
        held = np.array([sum(shoe), *shoe], float)
        longest = int(draws[:, 0].max())
        gone = np.arange(self._most + 1)[:, None, None] + np.arange(-1, longest)
        terms = np.maximum(held[:, None] - gone, 0)
        terms[:, 0] = 1 / np.maximum(terms[:, 0], 1)
        terms[:, :, 0] = 1
        falling: Floats = terms.cumprod(axis=2).reshape(len(terms), -1)
        return falling.take(draws.T + (longest + 1) * np.arange(len(held))[:, None], axis=1)
