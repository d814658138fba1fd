"""A hand that keeps itself sorted."""

from collections.abc import Iterable, Iterator
from enum import StrEnum

from webapp.rules.cards.card import Card, parse_cards
from webapp.rules.cards.deck import Deck
from webapp.rules.errors import BadInput, EmptyDeck, require
from webapp.rules.text.parsing import parse_choice

HAND_SIZE = 13


class Order(StrEnum):
    """How a hand arranges its cards, from left to right. Aces are high."""

    DEALT = "dealt"
    """Suits in the order they first arrived, each from low to high."""
    BRIDGE = "bridge"
    """Spades, hearts, diamonds and clubs, each from high to low."""
    ALTERNATING = "alternating"
    """Black and red suits by turns wherever the suits held allow, each from high to low."""
    RANK = "rank"
    """From low to high, with equal ranks in new-deck order."""


class Hand:
    """Cards in order. Each is inserted into its place as it arrives; nothing is sorted later."""

    def __init__(
        self, cards: str | Iterable[Card | str] = (), order: Order | str = Order.DEALT
    ) -> None:
        self._order = parse_choice(order, Order, "The order")
        self._cards: list[Card] = []
        for card in parse_cards(cards):
            self.add(card)

    def __len__(self) -> int:
        return len(self._cards)

    def __iter__(self) -> Iterator[Card]:
        return iter(self._cards)

    def __getitem__(self, place: int) -> Card:
        return self._cards[place]

    def __str__(self) -> str:
        return " ".join(map(str, self._cards))

    def __repr__(self) -> str:
        return f"Hand({str(self)!r}, order={self._order.value!r})"

    def add(self, card: Card) -> int:
        """Insert a card into its place, and give that place, counted from 0 on the left."""
        require(card, "The card", Card)
        suits = self._suits_with(card)

        def key(held: Card) -> tuple[int, int]:
            suit, rank = suits.index(held.suit), held.rank.order
            if self._order is Order.RANK:
                return rank, suit
            return suit, rank if self._order is Order.DEALT else -rank

        later = (place for place, held in enumerate(self._cards) if key(held) > key(card))
        place = next(later, len(self._cards))
        self._cards.insert(place, card)
        return place

    def fill(self, deck: Deck, size: int = HAND_SIZE) -> None:
        """Take cards from the top of the deck until the hand holds `size`."""
        require(deck, "The deck", Deck)
        if size < 0:
            raise BadInput(f"A hand cannot hold {size} cards.", "size")
        wanted = size - len(self._cards)
        if wanted > len(deck):
            raise EmptyDeck(f"The hand needs {wanted} more cards, and only {len(deck)} are left.")
        for _ in range(wanted):
            self.add(deck.deal())

    def _suits_with(self, card: Card) -> str:
        """Give the suits' letters from left to right, once `card` has joined."""
        if self._order is Order.BRIDGE:
            return "SHDC"
        if self._order is Order.RANK:
            return "CDHS"
        held = list(dict.fromkeys(each.suit for each in self._cards))
        if card.suit not in held:
            place = len(held)
            if self._order is Order.ALTERNATING:
                # Two suits of one colour are parted by the first suit of the other colour.
                colours = [suit.is_red for suit in held]
                if len(held) == 2 and colours[0] == colours[1]:
                    place = 1
                elif held and colours[-1] == card.suit.is_red:
                    place = 0
            held.insert(place, card.suit)
        return "".join(held)
