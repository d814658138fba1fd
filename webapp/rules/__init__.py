"""Cards and the rules of every game, with the standard library alone and no interface.

The games are in `webapp.rules.blackjack`, `.hilo`, `.gofish` and `.bridge`.
"""

from webapp.rules.cards.card import Card, Rank, Suit
from webapp.rules.cards.deck import Deck, Shoe
from webapp.rules.cards.hand import HAND_SIZE, Hand, Order
from webapp.rules.cards.table import Player, Table
from webapp.rules.errors import BadInput, EmptyDeck, IllegalMove, Refusal
from webapp.rules.game import Game, SharedGame
from webapp.rules.shuffling.algorithms import fisher_yates, riffle, swap_shuffle
from webapp.rules.shuffling.commitments import DeckSource, commitment, deck_order
from webapp.rules.stats.gradebook import GradeBook
from webapp.rules.stats.histogram import Histogram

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
    "SharedGame",
    "Shoe",
    "Suit",
    "Table",
    "commitment",
    "deck_order",
    "fisher_yates",
    "riffle",
    "swap_shuffle",
]
