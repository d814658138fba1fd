"""The ramp with the highest SCORE for a spread."""

from decimal import Decimal

import numpy as np

from webapp.counting.ramps import MAX_STEPS, BetSpread, Ramp
from webapp.odds.points import Floats, Ints
from webapp.rules.text.money import BET_STEP

_CHIPS = (BET_STEP, *map(Decimal, (1, 5, 25, 100, 500, 1000)))
_SCALES_TRIED = 400


def best_ramp(
    counts: Ints, rounds: Floats, won: Floats, squares: Floats, spread: BetSpread
) -> Ramp:
    """Find the best ramp that never falls as the count rises, in whole chips.

    The arrays are (counts,): the rounds at each count, and the sums of what they won and of its
    square. SCORE is highest when each bet is one scale times the count's mean gain over its mean
    square, kept within the spread, so only that scale has to be searched for. Where no ramp has
    an edge, it gives the least bet throughout.
    """
    low, high = spread
    ratios = _never_falling(won, squares)
    if ratios.max() <= 0:
        return Ramp.of({0: low})
    # Chips that are fine enough to cost little, and coarse enough to give few steps.
    fine = max(
        (chip for chip in _CHIPS if chip <= min(low / 2, (high - low) / 8)), default=BET_STEP
    )
    chip = fine * (1 + int((high - low) / fine / (MAX_STEPS - 2)))
    least, most = float(low) / ratios.max(), float(high) / ratios[ratios > 0].min()
    wanted = np.outer(np.geomspace(least, most, _SCALES_TRIED), ratios)  # (scales, counts)
    bets = np.clip(np.rint(wanted / float(chip)) * float(chip), float(low), float(high))
    gain = bets @ won / rounds.sum()
    if gain.max() <= 0:
        return Ramp.of({0: low})
    best = bets[np.argmax(gain / np.sqrt(bets**2 @ squares))]
    changes = np.flatnonzero(np.diff(best, prepend=-1))
    return Ramp.of(dict(zip(counts[changes].tolist(), best[changes].tolist(), strict=True)))


def _never_falling(won: Floats, squares: Floats) -> Floats:
    """Give `won / squares`, with neighbours pooled wherever chance has put them out of order."""
    pools: list[Floats] = []  # Each holds its sums of won and squares, and its number of counts.
    for pool in np.column_stack([won, np.maximum(squares, 1e-9), np.ones(len(won))]):
        while pools and pools[-1][0] / pools[-1][1] >= pool[0] / pool[1]:
            pool = pool + pools.pop()
        pools.append(pool)
    pooled_won, pooled_squares, sizes = np.transpose(pools)
    return np.repeat(pooled_won / pooled_squares, sizes.astype(int))
