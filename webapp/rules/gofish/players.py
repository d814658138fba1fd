"""The computer players. Each is given its own sight of the table and nothing else."""

from collections.abc import Callable
from math import comb
from typing import NamedTuple

from webapp.rules.cards.card import Rank
from webapp.rules.gofish.clues import BOOK, PLACE
from webapp.rules.gofish.table import Sight
from webapp.rules.shuffling.random_stream import Randomness


class Ask(NamedTuple):
    """Whom to ask, and for what."""

    asked: int
    rank: Rank


def easy(sight: Sight, luck: Randomness) -> Ask:
    """Ask anybody for any rank in the hand."""
    seats, ranks = sight.askable(), sight.ranks()
    return Ask(seats[luck.randrange(len(seats))], ranks[luck.randrange(len(ranks))])


def sharp(sight: Sight, luck: Randomness) -> Ask:
    """Make the ask that is worth most. Luck settles ties, so the order gives no card away."""
    asks = [Ask(seat, rank) for rank in sight.ranks() for seat in sight.askable()]
    worths = [_worth(sight, ask) for ask in asks]
    most = max(worths)
    best = [ask for ask, worth in zip(asks, worths, strict=True) if worth == most]
    return best[luck.randrange(len(best))]


LEVELS: dict[str, Callable[[Sight, Randomness], Ask]] = {"easy": easy, "sharp": sharp}


def holding(sight: Sight, rank: Rank) -> int:
    """Count the seat's own cards of a rank."""
    return [card.rank for card in sight.hand].count(rank)


def chance(sight: Sight, ask: Ask) -> float:
    """Estimate how likely an ask is to catch a card."""
    place = PLACE[ask.rank]
    if sight.clues[ask.asked].held[place]:
        return 1.0
    others = [sight.clues[seat] for seat in sight.askable()]
    places = sight.pond + sum([clues.doubt[place] for clues in others])
    known = holding(sight, ask.rank) + sum([clues.held[place] for clues in others])
    # A stacked deck may have more or fewer than four of a rank.
    loose = min(max(BOOK - known, 0), places)
    return 1 - comb(places - sight.clues[ask.asked].doubt[place], loose) / comb(places, loose)


def is_secret_pair(sight: Sight, rank: Rank) -> bool:
    """Say whether the seat holds two of a rank that nobody has seen it hold."""
    return holding(sight, rank) == 2 and not sight.clues[sight.seat].held[PLACE[rank]]


def _worth(sight: Sight, ask: Ask) -> tuple[float, ...]:
    odds = chance(sight, ask)
    # Found by simulation: a pair's first ask is worth as much as an ask with three cards.
    weight = 10 ** (holding(sight, ask.rank) + is_secret_pair(sight, ask.rank))
    # The last part settles asks that look hopeless, which only a stacked deck can prove wrong.
    return odds == 1, odds * weight, sight.clues[ask.asked].doubt[PLACE[ask.rank]] > 0
