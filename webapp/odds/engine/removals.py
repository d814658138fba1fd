"""The chance of drawing given multisets from a shoe, after each of many removals.

One order of a multiset has the chance of a falling factorial for each rank, over a falling
factorial for the size. Removals have most of those eleven factors in common, so the products are
built in halves, and each distinct half is multiplied out once.
"""

from dataclasses import dataclass

import numpy as np

from webapp.odds.engine.multisets import row_keys
from webapp.odds.points import Counts, Floats, Ints

# OpenBLAS keeps a product of up to this many multiplications on the calling thread.
_ONE_THREAD = 1 << 18
# 1 MB. Bigger batches miss the cache, and smaller ones wait for the GIL after each NumPy call.
_BATCH = 1 << 17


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
    product = _multiply(side.left, tables).take(side.left_rows, axis=0)
    product *= _multiply(side.right, tables).take(side.right_rows, axis=0)
    return product


class Removals:
    """Multisets of cards to take out of a shoe, one at a time, each for a hand with some total.

    Equal ones share a result, and `rows` says where each one's is.
    """

    def __init__(self, counts: Ints, totals: Ints) -> None:
        columns = factors(counts)
        self._most = int(columns.max())
        plan, rows = _plan(columns, 0)
        lowest = np.full(len(plan.left_rows), totals.max())
        np.minimum.at(lowest, rows, totals)
        order = np.argsort(lowest, kind="stable")
        self._lowest = lowest[order]
        self._product = _Product(
            plan.left, plan.left_rows[order], plan.right, plan.right_rows[order]
        )
        self.rows = np.argsort(order)[rows]

    def chances(self, shoe: Counts, draws: Ints, orders: Floats, up_to: int) -> Floats:
        """Give the chance of some events after each removal for a total `up_to` a limit, else 0.

        `draws` holds the `factors` of multisets, and `orders[i, j]` says how many orders of
        multiset i belong to event j. A removal that the shoe cannot supply gets finite nonsense.
        """
        plan, tables = self._product, self._tables(shoe, draws)
        left, right = _multiply(plan.left, tables), _multiply(plan.right, tables)
        chances = np.zeros((len(plan.left_rows), orders.shape[1]))
        wanted = int(self._lowest.searchsorted(up_to, side="right"))
        step = _BATCH // len(draws)
        # Fresh memory costs more than the arithmetic, and only a clipped `take` writes in place.
        buffers = np.empty((2, min(step, wanted), len(draws)))
        for start in range(0, wanted, step):
            batch = slice(start, min(start + step, wanted))
            product, other = buffers[:, : batch.stop - start]
            left.take(plan.left_rows[batch], 0, product, "clip")
            product *= right.take(plan.right_rows[batch], 0, other, "clip")
            _matmul_on_one_thread(product, orders, chances[batch])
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


def _matmul_on_one_thread(left: Floats, right: Floats, out: Floats) -> None:
    """Multiply as a stack of small products, since BLAS's threads spin while they wait."""
    height = _ONE_THREAD // right.size
    stacked = len(left) - len(left) % height
    if stacked:
        shape = (stacked // height, height, -1)
        np.matmul(left[:stacked].reshape(shape), right, out=out[:stacked].reshape(shape))
    np.matmul(left[stacked:], right, out=out[stacked:])
