"""What a bridge player sees in a hand: its suits, points and shape."""

from collections.abc import Iterable

from webapp.rules.cards.card import NEW_DECK, Card, Rank, Suit

SUITS = tuple(reversed(Suit))
"""The suits in the order of a diagram: spades, hearts, diamonds, clubs."""

DIAGRAM_CARDS = NEW_DECK[::-1]
"""The cards in the order of a diagram. Counting and dealing know a card by its place here."""

SUIT_SIZE = 13
RANK_LETTERS = "".join(card.rank for card in DIAGRAM_CARDS[:SUIT_SIZE])
"""A suit's ranks, from the ace down."""

_HCP_BY_RANK = {Rank.ACE: 4, Rank.KING: 3, Rank.QUEEN: 2, Rank.JACK: 1}

CARD_HCP = tuple(_HCP_BY_RANK.get(card.rank, 0) for card in DIAGRAM_CARDS)
"""The high-card points of each of `DIAGRAM_CARDS`."""

DECK_POINTS = sum(CARD_HCP)
MOST_POINTS = 37

Lengths = tuple[int, ...]
"""How many cards a hand has in each of `SUITS`."""


def high_card_points(cards: Iterable[Card]) -> int:
    """Count 4 for an ace, 3 for a king, 2 for a queen and 1 for a jack."""
    return sum(_HCP_BY_RANK.get(card.rank, 0) for card in cards)


def holdings(cards: Iterable[Card]) -> dict[Suit, list[Rank]]:
    """Give the ranks held in each suit, in the order of a diagram."""
    held: dict[Suit, list[Rank]] = {suit: [] for suit in SUITS}
    for card in sorted(cards, key=lambda card: -card.rank.order):
        held[card.suit].append(card.rank)
    return held
