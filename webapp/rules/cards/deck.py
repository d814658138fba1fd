"""Decks and shoes that lose a card each time they deal one."""

from collections import deque
from collections.abc import Iterable, Iterator
from typing import Self

from webapp.rules.cards.card import NEW_DECK, Card, parse_cards
from webapp.rules.errors import EmptyDeck
from webapp.rules.shuffling.algorithms import Shuffle, fisher_yates, rng_or_default
from webapp.rules.shuffling.random_stream import Randomness
from webapp.rules.text.parsing import parse_whole

MAX_DECKS = 8


def parse_decks(value: object) -> int:
    """Read how many decks a shoe holds."""
    return parse_whole(value, 1, MAX_DECKS, "The number of decks")


class Deck:
    """The 52 cards, top first. A new deck runs 2♣ … A♣, then diamonds, hearts and spades."""

    def __init__(self) -> None:
        self._set_cards(NEW_DECK)

    def _set_cards(self, cards: tuple[Card, ...]) -> None:
        self._all = cards
        self._cards = deque(cards)

    def __len__(self) -> int:
        return len(self._cards)

    def __iter__(self) -> Iterator[Card]:
        return iter(tuple(self._cards))

    def __str__(self) -> str:
        return " ".join(map(str, self._cards))

    def is_empty(self) -> bool:
        """Say whether every card has been dealt."""
        return not self._cards

    def shuffle(self, rng: Randomness | None = None, method: Shuffle = fisher_yates) -> None:
        """Gather all the cards, dealt ones too, and shuffle them."""
        self._cards = deque(method(self._all, rng))

    def deal(self) -> Card:
        """Remove the top card and give it."""
        self._require_card()
        return self._cards.popleft()

    def deal_random(self, rng: Randomness | None = None) -> Card:
        """Remove a card from anywhere and give it."""
        self._require_card()
        place = rng_or_default(rng).randrange(len(self._cards))
        card = self._cards[place]
        del self._cards[place]
        return card

    def _require_card(self) -> None:
        if not self._cards:
            kind = type(self).__name__.lower()
            raise EmptyDeck(f"The {kind} is empty. Shuffle it to gather the cards.")


class Shoe(Deck):
    """One to eight decks, one after another until they are shuffled."""

    def __init__(self, decks: int = 6) -> None:
        self.decks: int | None = parse_decks(decks)
        self._set_cards(NEW_DECK * self.decks)

    @classmethod
    def stacked(cls, cards: str | Iterable[Card | str]) -> Self:
        """Make a shoe of just these cards, dealt in this order. Its `decks` is None."""
        shoe = cls(1)
        shoe.decks = None
        shoe._set_cards(parse_cards(cards))
        return shoe
