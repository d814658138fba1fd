"""Real cards for a hand that is given as points."""

from collections.abc import Iterable

from webapp.rules.blackjack.hands import POINTS_BY_RANK
from webapp.rules.cards.card import NEW_DECK, Card
from webapp.rules.shuffling.algorithms import fisher_yates
from webapp.rules.shuffling.random_stream import Randomness


def deal_points(points: Iterable[int], rng: Randomness) -> tuple[Card, ...]:
    """Pick different cards of one deck with these points, in this order."""
    deck, cards = fisher_yates(NEW_DECK, rng), []
    for wanted in points:
        cards.append(next(card for card in deck if POINTS_BY_RANK[card.rank] == wanted))
        deck.remove(cards[-1])
    return tuple(cards)
