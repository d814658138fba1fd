"""The hands that a player can come to hold, laid out once so that any shoe can value them."""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from webapp.odds.engine.multisets import multisets, totals
from webapp.odds.engine.removals import Removals
from webapp.odds.points import ACE, POINTS, Ints
from webapp.rules.blackjack.table_rules import MAX_HANDS


class _Start(NamedTuple):
    """A hand to draw to. For a split hand, `gone` cards like its first have left the shoe."""

    hard: int
    has_ace: bool
    is_split: bool = False
    gone: int = 0


class Hands:
    """Every hand that some starting hands lead to, one row each, by rising hard total.

    Attributes:
        root: The row of the unsplit starting hand.
        splits: For each pair, the rows of its lone card with 0, 1, … more pair cards gone.
        removed: The cards that have left the shoe on the way to each hand.
        child: The row that each further card leads to; one past the last row is a bust.
        leader: The row whose decision each hand follows. Split hands all decide as they would
            with no more pair cards gone.
        levels: For each hard total, its rows.
    """

    def __init__(self, starts: Sequence[_Start]) -> None:
        draws = multisets()
        picks = [_reach(start) for start in starts]
        offsets = np.cumsum([0, *map(len, picks)])
        size = offsets[-1]
        removed, child, leader, hard, aces = [], [], [], [], []
        firsts: dict[int, list[int]] = {}
        for start, rows, offset in zip(starts, picks, offsets, strict=False):
            if start.is_split:
                firsts.setdefault(start.hard, []).append(offset)
            place = np.full(len(draws.hard) + 1, size)
            place[rows] = offset + np.arange(len(rows))
            removed.append(draws.counts[rows] + start.gone * np.equal(POINTS, start.hard))
            child.append(place[draws.child[rows]])
            leader.append(place[rows] + (firsts[start.hard][0] - offset if start.is_split else 0))
            hard.append(draws.hard[rows] + start.hard)
            aces.append(draws.counts[rows, 0] + start.has_ace)

        order = np.argsort(np.concatenate(hard), kind="stable")
        # Layouts are cached, so they are kept narrow.
        place = np.append(np.argsort(order), size).astype(np.int32)
        self.root = int(place[0])
        self.splits = {pair: place[rows] for pair, rows in firsts.items()}
        self.hard = np.concatenate(hard, dtype=np.int8)[order]
        self.aces = np.concatenate(aces, dtype=np.int8)[order]
        self.total = totals(self.hard, self.aces).astype(np.int8)
        self.child = place[np.concatenate(child)[order]]
        self.leader = place[np.concatenate(leader)[order]]
        self.removed = np.concatenate(removed, dtype=np.int8)[order]
        self.removals = Removals(self.removed, self.total)
        bounds = np.searchsorted(self.hard, range(23)).tolist()
        self.levels = {level: slice(*bounds[level : level + 2]) for level in range(22)}


def _reach(start: _Start) -> Ints:
    """Pick the multisets that a hand can draw without busting. A split ace draws one card."""
    draws = multisets()
    if start.is_split and start.has_ace:
        return np.append(0, draws.child[0])
    return np.flatnonzero(draws.hard <= 21 - start.hard)


def _split(pair: int, hands: int, gone: int) -> list[_Start]:
    # Each resplit looks two pair cards further ahead.
    return [_Start(pair, pair == ACE, True, gone + more) for more in range(2 * hands - 3)]


@lru_cache(maxsize=64)
def hands_from(hard: int, has_ace: bool, split_to: int) -> Hands:
    """Lay out the futures of a hand that has left the shoe: a pair, if `split_to` is above 1."""
    return Hands([_Start(hard, has_ace), *_split(hard // 2, split_to, 0)])


@cache
def all_hands() -> Hands:
    """Lay out every hand of a round that is yet to be dealt, with every split."""
    splits = [start for pair in POINTS for start in _split(pair, MAX_HANDS, 2)]
    return Hands([_Start(0, False), *splits])
