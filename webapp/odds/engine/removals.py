"""The chance of drawing given multisets from a shoe, after each of many removals.

The falling factorial of n and k is n(n − 1)…(n − k + 1). One order of a multiset has the chance
of a falling factorial for each of the ten ranks, divided by one for the size of the shoe. Those
are its eleven *factors*. A factor depends on the removal only through one number, the cards gone
of that rank, so removals have most factors in common. The products are therefore built in
halves, and each distinct half is multiplied out once.
"""

import threading
from dataclasses import dataclass

import numpy as np
from threadpoolctl import ThreadpoolController

from webapp.odds.engine.multisets import row_keys
from webapp.odds.points import Composition, Floats, Ints

_FACTORS = 11
_BATCH_FLOATS = 1 << 15
"""256 KB. Bigger batches miss the cache and wake BLAS's threads; smaller need more NumPy calls."""
_DIRECT_FACTORS = 64
"""Up to this many factors are multiplied directly, as halving would only add NumPy calls."""

_THREAD_POOLS = ThreadpoolController()
_BLAS_LIMIT_LOCK = threading.Lock()


def with_sizes(counts: Ints) -> Ints:
    """Put each multiset's size before its counts: from (multisets, 10) to (multisets, 11)."""
    return np.column_stack([counts.sum(axis=1), counts])


@dataclass(frozen=True)
class _Halves:
    """Product i is product `left_rows[i]` of `left` times product `right_rows[i]` of `right`.

    A half is split again, or is a (factors, products) array of rows in the table of factors.
    """

    left: "_Halves | Ints"
    left_rows: Ints
    right: "_Halves | Ints"
    right_rows: Ints


def _halve(table_rows: Ints) -> _Halves:
    """Plan the products of (products, factors) rows in the table of factors."""
    # Low cards vary the most, so a third of the columns holds half of the variety.
    cut = max(1, table_rows.shape[1] // 3)
    return _Halves(*_plan_half(table_rows[:, :cut]), *_plan_half(table_rows[:, cut:]))


def _plan_half(table_rows: Ints) -> tuple[_Halves | Ints, Ints]:
    """Plan the distinct products, and say which of them each row is."""
    distinct, rows = _distinct(table_rows)
    return distinct.T.copy() if distinct.size <= _DIRECT_FACTORS else _halve(distinct), rows


def _distinct(table_rows: Ints) -> tuple[Ints, Ints]:
    keys = row_keys(table_rows // _FACTORS)
    _, first, rows = np.unique(keys, return_index=True, return_inverse=True)
    return table_rows[first], rows


def _multiply(half: _Halves | Ints, factors: Floats) -> Floats:
    """Give a half's products: (products, draws)."""
    if not isinstance(half, _Halves):
        return np.asarray(factors.take(half, axis=0).prod(axis=0))
    product = _multiply(half.left, factors).take(half.left_rows, axis=0)
    product *= _multiply(half.right, factors).take(half.right_rows, axis=0)
    return product


class Removals:
    """The removals that lead to some hands, given as (hands, 10) counts and (hands,) totals.

    Attributes:
        rows: (hands,): each hand's row among the distinct removals, which share a result.
    """

    def __init__(self, counts: Ints, totals: Ints) -> None:
        gone = with_sizes(counts)
        self._most_gone = int(gone.max())
        distinct, rows = _distinct(gone * _FACTORS + np.arange(_FACTORS))
        # Sorted by the lowest total that needs each, so that `chances` can stop early.
        lowest = np.full(len(distinct), totals.max())
        np.minimum.at(lowest, rows, totals)
        by_total = np.argsort(lowest, kind="stable")
        self._lowest_totals = lowest[by_total]
        self._plan = _halve(distinct[by_total])
        self.rows = np.argsort(by_total)[rows]

    def chances(self, shoe: Composition, draws: Ints, orders: Floats, up_to: int) -> Floats:
        """Give the chance of some events after each removal: (distinct removals, events).

        `draws` is (draws, 11), from `with_sizes`. `orders` is (draws, events): how many orders of
        each multiset belong to each event. Removals that only totals above `up_to` need get 0.
        One that the shoe cannot supply gets a finite number, which is later weighted by 0.
        """
        plan, factors = self._plan, self._factors(shoe, draws)
        left, right = _multiply(plan.left, factors), _multiply(plan.right, factors)
        chances = np.zeros((len(plan.left_rows), orders.shape[1]))
        wanted = int(np.count_nonzero(self._lowest_totals <= up_to))
        step = _BATCH_FLOATS // len(draws)
        # Allocating costs more than the arithmetic, and `take` fills `out` in place only when
        # it need not raise for a bad index, hence "clip".
        buffers = np.empty((2, min(step, wanted), len(draws)))
        # More BLAS threads only spin between these small products. The limit is the whole
        # process's, so the lock keeps two callers from restoring each other's.
        with _BLAS_LIMIT_LOCK, _THREAD_POOLS.limit(limits=1, user_api="blas"):
            for start in range(0, wanted, step):
                batch = slice(start, min(start + step, wanted))
                product, other = buffers[:, : batch.stop - start]
                left.take(plan.left_rows[batch], axis=0, out=product, mode="clip")
                product *= right.take(plan.right_rows[batch], axis=0, out=other, mode="clip")
                np.matmul(product, orders, out=chances[batch])
        return chances

    def _factors(self, shoe: Composition, draws: Ints) -> Floats:
        """Give the table of factors: (cards gone × 11, draws). The size's factor is inverted."""
        held = np.array([sum(shoe), *shoe], float)
        longest = int(draws[:, 0].max())
        # (cards gone, 11, cards drawn): the cards left at each draw, after a 1 for no draw.
        gone = np.arange(self._most_gone + 1)[:, None, None] + np.arange(-1, longest)
        terms = held[:, None] - gone
        terms[:, 0] = 1 / np.maximum(terms[:, 0], 1)
        terms[:, :, 0] = 1
        falling: Floats = terms.cumprod(axis=2).reshape(len(terms), -1)
        columns = draws.T + (longest + 1) * np.arange(_FACTORS)[:, None]
        return falling.take(columns, axis=1).reshape(-1, len(draws))
