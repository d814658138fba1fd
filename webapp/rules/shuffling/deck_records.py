"""A record of recent decks: who cut each, and who got which card."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple, Self

from webapp.rules.cards.card import Card, pack, unpack
from webapp.rules.shuffling.commitments import DeckSource, RetiredDeck, commitment, deck_order

MAX_RETIRED_DECKS = 5

_FACE_DOWN = "?"
_FIRST_HOLDER = ord("0")


class Delivery(NamedTuple):
    """A card left the deck with this number, for a `holder`. It is None if dealt face down."""

    deck: int
    holder: str
    card: Card | None


class NamedPhrase(NamedTuple):
    """A seat's phrase, with the name of whoever gave it."""

    name: str
    phrase: str


class DeckRecord(NamedTuple):
    """One deck. It is read with every page, so its cards are packed.

    `rounds` has a text for each round, with two characters for each card: the card's letter, or
    `?` while it is face down, and its holder's index in `holders`, counted from the character `0`.
    `last_round` is the game's number for the last of them.
    """

    number: int
    decks: int
    phrase: str
    phrases: tuple[NamedPhrase, ...] = ()
    holders: tuple[str, ...] = ()
    rounds: tuple[str, ...] = ()
    last_round: int = -1

    @property
    def has_card_face_down(self) -> bool:
        """Whether one of its cards is still hidden. Only the last round can have one."""
        return bool(self.rounds) and _FACE_DOWN in self.rounds[-1][::2]

    @property
    def cards_dealt(self) -> int:
        """How many cards are on record."""
        return sum(map(len, self.rounds)) // 2

    def with_card(self, round_number: int, holder: str, card: Card | None) -> Self:
        """Record a card as it is dealt. None is a hole card."""
        holders = self.holders if holder in self.holders else (*self.holders, holder)
        entry = (pack([card]) if card else _FACE_DOWN) + chr(_FIRST_HOLDER + holders.index(holder))
        *earlier, last = self.rounds if round_number == self.last_round else (*self.rounds, "")
        return self._replace(
            holders=holders, rounds=(*earlier, last + entry), last_round=round_number
        )

    def with_card_turned(self, card: Card) -> Self:
        """Record what the card that was face down turned out to be."""
        if not self.has_card_face_down:
            return self
        *earlier, last = self.rounds
        at = 2 * last[::2].index(_FACE_DOWN)
        return self._replace(rounds=(*earlier, last[:at] + pack([card]) + last[at + 1 :]))


class RecordedCard(NamedTuple):
    """A card that was dealt in a `round` of its deck, counted from 1, and who got it.

    `place` is its index in the deck's order. It would be None if the seed did not lead to it.
    """

    round: int
    holder: str
    card: Card
    place: int | None


@dataclass(frozen=True, slots=True)
class PlayedDeck:
    """A deck that is out of play, with all that it takes to check it."""

    deck: RetiredDeck
    commitment: str
    phrases: tuple[NamedPhrase, ...]
    _record: DeckRecord

    @classmethod
    def reveal(cls, record: DeckRecord, source: DeckSource) -> Self:
        """Put a deck's seed beside its record."""
        seed = source.seed(record.number)
        deck = RetiredDeck(seed.hex(), record.phrase, record.decks)
        return cls(deck, commitment(seed), record.phrases, record)

    @property
    def rounds(self) -> int:
        """How many rounds it dealt cards in."""
        return len(self._record.rounds)

    def dealt(self) -> list[RecordedCard]:
        """Give the cards that it dealt, in order, as they were recorded at the time."""
        order = deck_order(bytes.fromhex(self.deck.seed), self.deck.phrase, self.deck.decks)
        # Cards that were on the table at a shuffle are passed over, so look ahead for each.
        remaining = enumerate(order)
        return [
            RecordedCard(number, holder, card, next((at for at, c in remaining if c == card), None))
            for number, holder, card in self._unpacked()
        ]

    def _unpacked(self) -> Iterator[tuple[int, str, Card]]:
        for number, text in enumerate(self._record.rounds, 1):
            for letter, holder in zip(text[::2], text[1::2], strict=True):
                if letter != _FACE_DOWN:
                    (card,) = unpack(letter)
                    yield number, self._record.holders[ord(holder) - _FIRST_HOLDER], card


def with_new_deck(records: Iterable[DeckRecord], new: DeckRecord) -> tuple[DeckRecord, ...]:
    """Add the deck that came into play. A deck that dealt nothing gives way to those that did."""
    *older, last = records
    return (*[*[each for each in older if each.rounds], last][-MAX_RETIRED_DECKS:], new)


def with_deliveries(
    records: Iterable[DeckRecord],
    round_number: int,
    deliveries: Iterable[Delivery],
    turned: Card | None,
) -> tuple[DeckRecord, ...]:
    """Record the cards that one move dealt, and the hole card if it `turned`."""
    by_number = {record.number: record for record in records}
    for number, holder, card in deliveries:
        by_number[number] = by_number[number].with_card(round_number, holder, card)
    return tuple([it.with_card_turned(turned) if turned else it for it in by_number.values()])
