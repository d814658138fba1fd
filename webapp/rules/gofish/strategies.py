"""How the computer players choose an ask. Each is given only what its own seat knows."""

from collections.abc import Callable
from math import comb
from typing import NamedTuple

from webapp.rules.cards.card import Rank
from webapp.rules.errors import for_field
from webapp.rules.gofish.clues import BOOK_SIZE, RANK_INDEX
from webapp.rules.gofish.play import Knowledge
from webapp.rules.shuffling.random_stream import Randomness
from webapp.rules.text.parsing import parse_choice


class Ask(NamedTuple):
    """Whom to ask, and for what."""

    asked: int
    rank: Rank


def easy(knowledge: Knowledge, rng: Randomness) -> Ask:
    """Ask anybody for any rank in the hand."""
    seats, ranks = knowledge.askable(), knowledge.ranks()
    return Ask(seats[rng.randrange(len(seats))], ranks[rng.randrange(len(ranks))])


def sharp(knowledge: Knowledge, rng: Randomness) -> Ask:
    """Make the ask that scores best. Ties are settled at random, so they reveal no card."""
    asks = [Ask(seat, rank) for rank in knowledge.ranks() for seat in knowledge.askable()]
    scores = [_score(knowledge, ask) for ask in asks]
    most = max(scores)
    best = [ask for ask, score in zip(asks, scores, strict=True) if score == most]
    return best[rng.randrange(len(best))]


LEVELS: dict[str, Callable[[Knowledge, Randomness], Ask]] = {"easy": easy, "sharp": sharp}


def parse_level(level: object) -> str:
    """Read the name of one of `LEVELS`."""
    with for_field("level"):
        return parse_choice(level, LEVELS, "The level")


def holding(knowledge: Knowledge, rank: Rank) -> int:
    """Count the seat's own cards of a rank."""
    return [card.rank for card in knowledge.hand].count(rank)


def chance(knowledge: Knowledge, ask: Ask) -> float:
    """Estimate how likely an ask is to catch a card."""
    index = RANK_INDEX[ask.rank]
    if knowledge.clues[ask.asked].held[index]:
        return 1.0
    others = [knowledge.clues[seat] for seat in knowledge.askable()]
    places = knowledge.pond + sum([clues.possible[index] for clues in others])
    known = holding(knowledge, ask.rank) + sum([clues.held[index] for clues in others])
    # A stacked deck may have more or fewer than four of a rank.
    unplaced = min(max(BOOK_SIZE - known, 0), places)
    return 1 - comb(places - knowledge.clues[ask.asked].possible[index], unplaced) / comb(
        places, unplaced
    )


def is_secret_pair(knowledge: Knowledge, rank: Rank) -> bool:
    """Say whether the seat holds two of a rank that nobody has seen it hold."""
    return (
        holding(knowledge, rank) == 2 and not knowledge.clues[knowledge.seat].held[RANK_INDEX[rank]]
    )


def _score(knowledge: Knowledge, ask: Ask) -> tuple[float, ...]:
    odds = chance(knowledge, ask)
    # Found by simulation: a pair's first ask is worth as much as an ask with three cards.
    weight = 10 ** (holding(knowledge, ask.rank) + is_secret_pair(knowledge, ask.rank))
    # The last part settles asks that look hopeless, which only a stacked deck can prove wrong.
    return odds == 1, odds * weight, knowledge.clues[ask.asked].possible[RANK_INDEX[ask.rank]] > 0
