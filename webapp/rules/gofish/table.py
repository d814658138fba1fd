"""The rules of play, the same for every seat."""

from dataclasses import dataclass, field
from typing import NamedTuple

from webapp.rules.cards.card import NEW_DECK, Card, Rank
from webapp.rules.gofish.clues import BOOK, Clues
from webapp.rules.gofish.events import PLAYER, Event, Kind
from webapp.rules.shuffling.committed_deck import CommittedDeck


class Sight(NamedTuple):
    """All that one seat may know: its own cards, and what everyone has seen."""

    seat: int
    hand: tuple[Card, ...]
    sizes: tuple[int, ...]
    clues: tuple[Clues, ...]
    pond: int

    def ranks(self) -> list[Rank]:
        """Give the ranks that it may ask for, from low to high."""
        held = {card.rank for card in self.hand}
        return [rank for rank in Rank if rank in held]

    def askable(self) -> list[int]:
        """Give the other seats that have cards."""
        return [seat for seat, size in enumerate(self.sizes) if size and seat != self.seat]


class Position(NamedTuple):
    """A table at rest. A hand is in the order that its cards came, and a book has its seat."""

    stock: CommittedDeck
    hands: tuple[tuple[Card, ...], ...]
    clues: tuple[Clues, ...]
    books: tuple[tuple[Rank, int], ...]

    @property
    def pond(self) -> int:
        """How many cards can be drawn. A stack that is longer than a deck is cut short."""
        return len(NEW_DECK) - self.stock.position

    @property
    def over(self) -> bool:
        """Whether no card can move again. Unless cards repeat, all thirteen books are then down."""
        if self.pond:
            return False
        held = [rank for hand in self.hands for rank in {card.rank for card in hand}]
        return len(held) == len(set(held))

    def sight(self, seat: int) -> Sight:
        """Give what a seat may know."""
        return Sight(seat, self.hands[seat], tuple(map(len, self.hands)), self.clues, self.pond)


@dataclass(slots=True)
class Table:
    """Play in progress. Between calls, the game is over or the seat in `turn` can ask."""

    position: Position
    turn: int = PLAYER
    events: list[Event] = field(default_factory=list)

    @classmethod
    def deal(cls, stock: CommittedDeck, seats: int) -> "Table":
        """Deal one card at a time round the table, and lay down any books."""
        each = 7 if seats < 4 else 5
        cards, stock = stock.draw(each * seats)
        hands = tuple(cards[seat::seats] for seat in range(seats))
        table = cls(Position(stock, hands, (Clues.dealt(each),) * seats, ()))
        table.events.append(Event(Kind.DEALT, PLAYER))
        for seat, hand in enumerate(hands):
            for card in hand:
                table._lay_down(seat, card.rank)
        return table

    def ask(self, asked: int, rank: Rank) -> None:
        """Play a legal ask, and all that follows until somebody has a choice to make."""
        seat, hands, clues = self.turn, self.position.hands, self.position.clues
        caught = tuple([card for card in hands[asked] if card.rank is rank])
        kept = tuple([card for card in hands[asked] if card.rank is not rank])
        self._set(asked, kept, clues[asked].lost(rank, len(caught)))
        self._set(seat, hands[seat] + caught, clues[seat].showed(rank, 1).gained(rank, len(caught)))
        if caught:
            self.events.append(Event(Kind.CAUGHT, seat, rank, asked, len(caught)))
            self._lay_down(seat, rank)
        elif not self.position.pond:
            self.events.append(Event(Kind.MISSED, seat, rank, asked))
            self._pass()
        elif self._draw(Event(Kind.FISHED, seat, rank, asked)) is not rank:
            self._pass()
        self._find_asker()

    def _find_asker(self) -> None:
        while not self.position.over:
            seat, sight = self.turn, self.position.sight(self.turn)
            if not sight.hand and not sight.pond:
                # Such a seat never gets a card again, so saying it once is enough.
                if Event(Kind.SKIPPED, seat) not in self.events:
                    self.events.append(Event(Kind.SKIPPED, seat))
                self._pass()
            elif not sight.askable():
                self._draw(Event(Kind.ALONE, seat))
                self._pass()
            elif not sight.hand:
                self._draw(Event(Kind.REFILLED, seat))
            else:
                return

    def _draw(self, why: Event) -> Rank:
        """Draw a card for the seat in turn, tell of it, and give its rank."""
        (card,), stock = self.position.stock.draw()
        self.position = self.position._replace(stock=stock)
        seat, clues = self.turn, self.position.clues[self.turn]
        if card.rank is why.rank:
            why, clues = why._replace(kind=Kind.LUCKY, card=card), clues.gained(card.rank, 1)
        else:
            why, clues = why._replace(card=card if seat == PLAYER else None), clues.drew()
        self.events.append(why)
        self._set(seat, (*self.position.hands[seat], card), clues)
        self._lay_down(seat, card.rank)
        return card.rank

    def _lay_down(self, seat: int, rank: Rank) -> None:
        hand = self.position.hands[seat]
        book = [place for place, card in enumerate(hand) if card.rank is rank][:BOOK]
        if len(book) == BOOK:
            kept = tuple([card for place, card in enumerate(hand) if place not in book])
            self._set(seat, kept, self.position.clues[seat].booked(rank))
            self.position = self.position._replace(books=(*self.position.books, (rank, seat)))
            self.events.append(Event(Kind.BOOK, seat, rank))

    def _set(self, seat: int, hand: tuple[Card, ...], seen: Clues) -> None:
        stock, (*hands,), (*clues,), books = self.position
        hands[seat], clues[seat] = hand, seen
        self.position = Position(stock, tuple(hands), tuple(clues), books)

    def _pass(self) -> None:
        self.turn = (self.turn + 1) % len(self.position.hands)
