"""Cards and the rules of every game, with the standard library alone and no interface.

The games are in `webapp.rules.blackjack`, `.hilo`, `.gofish` and `.bridge`.
"""

from webapp.rules.cards import Card, Rank, Suit
from webapp.rules.deck import Deck, Shoe
from webapp.rules.errors import BadInput, EmptyDeck, IllegalMove, Refusal
from webapp.rules.fairness import DeckSource, commitment, deck_order
from webapp.rules.game import Game
from webapp.rules.gradebook import GradeBook
from webapp.rules.hand import HAND_SIZE, Hand, Order
from webapp.rules.histogram import Histogram
from webapp.rules.shuffles import fisher_yates, riffle, swap_shuffle
from webapp.rules.table import Player, Table

__all__ = [
    "HAND_SIZE",
    "BadInput",
    "Card",
    "Deck",
    "DeckSource",
    "EmptyDeck",
    "Game",
    "GradeBook",
    "Hand",
    "Histogram",
    "IllegalMove",
    "Order",
    "Player",
    "Rank",
    "Refusal",
    "Shoe",
    "Suit",
    "Table",
    "commitment",
    "deck_order",
    "fisher_yates",
    "riffle",
    "swap_shuffle",
]
