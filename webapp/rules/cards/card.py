"""Ranks, suits and cards."""

import string
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from webapp.rules.cards.grammar import UnreadableWord, rank_letter, scan_suited_cards, suit_letter
from webapp.rules.errors import BadInput, quoted, require


class Suit(StrEnum):
    """A suit, in new-deck order. Its value is its letter."""

    CLUBS = "C"
    DIAMONDS = "D"
    HEARTS = "H"
    SPADES = "S"

    def __init__(self, letter: str) -> None:
        self.symbol = "♣♦♥♠"["CDHS".index(letter)]
        self.label = self.name.lower()
        self.is_red = letter in "DH"

    @classmethod
    def parse(cls, text: str) -> "Suit":
        """Read a suit from its letter, symbol or name."""
        if letter := suit_letter(text):
            return cls(letter)
        raise BadInput(f"{quoted(text)} is not a suit.")


class Rank(StrEnum):
    """A rank, from two up to ace. Its value is its letter, with `T` for ten.

    `number` runs from 1 (ace) to 13 (king), and `order` from 2 to 14 (ace).
    `symbol` is what a card's corner shows, and `label` is what a sentence calls it.
    Ranks compare and sort by `order`.
    """

    TWO = "2"
    THREE = "3"
    FOUR = "4"
    FIVE = "5"
    SIX = "6"
    SEVEN = "7"
    EIGHT = "8"
    NINE = "9"
    TEN = "T"
    JACK = "J"
    QUEEN = "Q"
    KING = "K"
    ACE = "A"

    def __init__(self, letter: str) -> None:
        self.number = "A23456789TJQK".index(letter) + 1
        self.order = "23456789TJQKA".index(letter) + 2
        self.symbol = "10" if letter == "T" else letter
        self.label = self.name.capitalize() if letter in "JQKA" else self.symbol

    # As text, an ace would sort below a king and a ten above both.
    def __lt__(self, other: str) -> bool:
        return self.order < Rank(other).order

    def __le__(self, other: str) -> bool:
        return self.order <= Rank(other).order

    def __gt__(self, other: str) -> bool:
        return self.order > Rank(other).order

    def __ge__(self, other: str) -> bool:
        return self.order >= Rank(other).order

    @classmethod
    def parse(cls, text: str) -> "Rank":
        """Read a rank from its letter, number or name, plural too: `T`, `10`, `tens`."""
        if letter := rank_letter(text):
            return cls(letter)
        raise BadInput(f"{quoted(text)} is not a rank.")


@dataclass(frozen=True, slots=True)
class Card:
    """A playing card. It prints as `10♥`."""

    rank: Rank
    suit: Suit

    def __post_init__(self) -> None:
        if not isinstance(self.rank, Rank) or not isinstance(self.suit, Suit):
            raise TypeError("A Card takes a Rank and a Suit. Card.parse reads text.")

    def __str__(self) -> str:
        return self.rank.symbol + self.suit.symbol

    def __repr__(self) -> str:
        return f"Card.parse({self.code!r})"

    @property
    def name(self) -> str:
        """The card in words: `Queen of spades`, `3 of diamonds`."""
        return f"{self.rank.label} of {self.suit.label}"

    @property
    def code(self) -> str:
        """The card in two ASCII characters: `TH`."""
        return self.rank + self.suit

    def is_higher(self, other: "Card") -> bool:
        """Say whether this rank beats the other's. Aces are high and suits do not count."""
        return self.rank > _rank_of(other)

    def is_lower(self, other: "Card") -> bool:
        """Say whether the other's rank beats this one."""
        return self.rank < _rank_of(other)

    def is_equal(self, other: "Card") -> bool:
        """Say whether the ranks are the same."""
        return self.rank is _rank_of(other)

    @classmethod
    def parse(cls, text: str) -> "Card":
        """Read a card as people type it: `TH`, `10h`, `♥10`, `10♡`, `ten of Hearts`."""
        try:
            (card,) = scan_suited_cards(text)
        except ValueError:
            raise _unreadable(text) from None
        return Card(Rank(card.rank), Suit(card.suit))


NEW_DECK = tuple(Card(rank, suit) for suit in Suit for rank in Rank)
"""The 52 cards in new-deck order: 2♣ … A♣, then diamonds, hearts and spades."""

_LETTER_BY_CARD = dict(zip(NEW_DECK, string.ascii_letters, strict=True))
_CARD_BY_LETTER = dict(zip(string.ascii_letters, NEW_DECK, strict=True))


def _rank_of(other: Card) -> Rank:
    require(other, "The other card", Card)
    return other.rank


def _unreadable(text: str) -> BadInput:
    return BadInput(f"{quoted(text)} is not a card. Write a rank and a suit, such as 10♥ or QS.")


def parse_cards(cards: str | Iterable[Card | str]) -> tuple[Card, ...]:
    """Read several cards from one text, such as `AS KH, 9♦`, or from one item each."""
    if not isinstance(cards, str):
        return tuple(card if isinstance(card, Card) else Card.parse(card) for card in cards)
    try:
        return tuple([Card(Rank(rank), Suit(suit)) for rank, suit in scan_suited_cards(cards)])
    except UnreadableWord as refusal:
        raise _unreadable(refusal.word) from None


def pack(cards: Iterable[Card]) -> str:
    """Write cards for a snapshot, one letter each, so that the length does not depend on them."""
    return "".join([_LETTER_BY_CARD[card] for card in cards])


def unpack(letters: str) -> tuple[Card, ...]:
    """Undo `pack`."""
    return tuple([_CARD_BY_LETTER[letter] for letter in letters])
