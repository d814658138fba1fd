"""The rules of play, the same for every player. A seat here is an index into the hands."""

from dataclasses import dataclass, field
from typing import NamedTuple

from webapp.rules.cards.card import NEW_DECK, Card, Rank
from webapp.rules.gofish.clues import BOOK_SIZE, Clues
from webapp.rules.gofish.events import GoFishEvent, GoFishEventKind
from webapp.rules.shuffling.committed_deck import CommittedDeck


def hand_size(seats: int) -> int:
    """Give how many cards each player is dealt."""
    return 7 if seats < 4 else 5


class Knowledge(NamedTuple):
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
    """Where the cards are. A hand is in the order that its cards came, and a book has its seat."""

    deck: CommittedDeck
    hands: tuple[tuple[Card, ...], ...] = ()
    clues: tuple[Clues, ...] = ()
    books: tuple[tuple[Rank, int], ...] = ()

    @property
    def pond(self) -> int:
        """How many cards can be drawn. A stack that is longer than a deck is cut short."""
        return len(NEW_DECK) - self.deck.position

    @property
    def over(self) -> bool:
        """Whether no card can move again. Unless cards repeat, all thirteen books are then down."""
        if self.pond:
            return False
        held = [rank for hand in self.hands for rank in {card.rank for card in hand}]
        return len(held) == len(set(held))

    def books_of(self, seat: int) -> tuple[Rank, ...]:
        """Give the books that a seat has laid down, in order."""
        return tuple([rank for rank, owner in self.books if owner == seat])

    def leaders(self) -> tuple[int, ...]:
        """Give the seats with the most books."""
        scores = [len(self.books_of(seat)) for seat in range(len(self.hands))]
        return tuple([seat for seat, score in enumerate(scores) if score == max(scores)])

    def knowledge(self, seat: int) -> Knowledge:
        """Give what a seat may know."""
        return Knowledge(seat, self.hands[seat], tuple(map(len, self.hands)), self.clues, self.pond)


@dataclass(slots=True)
class PlayInProgress:
    """A mutable position with a log. Between calls, the seat in `turn` can ask, or it is over."""

    position: Position
    turn: int = 0
    events: list[GoFishEvent] = field(default_factory=list)

    @classmethod
    def deal(cls, deck: CommittedDeck, seats: int) -> "PlayInProgress":
        """Deal one card at a time round the table, and lay down any books."""
        each = hand_size(seats)
        cards, deck = deck.draw(each * seats)
        hands = tuple(cards[seat::seats] for seat in range(seats))
        play = cls(Position(deck, hands, (Clues.dealt(each),) * seats, ()))
        play.events.append(GoFishEvent(GoFishEventKind.DEALT, 0))
        for seat, hand in enumerate(hands):
            for card in hand:
                play._lay_down_book(seat, card.rank)
        return play

    def ask(self, asked: int, rank: Rank) -> None:
        """Play a legal ask, and all that follows until somebody has a choice to make."""
        seat, hands, clues = self.turn, self.position.hands, self.position.clues
        caught = tuple([card for card in hands[asked] if card.rank is rank])
        kept = tuple([card for card in hands[asked] if card.rank is not rank])
        self._set_hand(asked, kept, clues[asked].lost(rank, len(caught)))
        self._set_hand(
            seat, hands[seat] + caught, clues[seat].showed(rank, 1).gained(rank, len(caught))
        )
        if caught:
            self.events.append(GoFishEvent(GoFishEventKind.CAUGHT, seat, rank, asked, len(caught)))
            self._lay_down_book(seat, rank)
        elif not self.position.pond:
            self.events.append(GoFishEvent(GoFishEventKind.MISSED, seat, rank, asked))
            self._pass_turn()
        elif self._draw(GoFishEvent(GoFishEventKind.FISHED, seat, rank, asked)) is not rank:
            self._pass_turn()
        self._advance_to_next_ask()

    def _advance_to_next_ask(self) -> None:
        while not self.position.over:
            seat, knowledge = self.turn, self.position.knowledge(self.turn)
            if not knowledge.hand and not knowledge.pond:
                # Such a seat never gets a card again, so saying it once is enough.
                if GoFishEvent(GoFishEventKind.SKIPPED, seat) not in self.events:
                    self.events.append(GoFishEvent(GoFishEventKind.SKIPPED, seat))
                self._pass_turn()
            elif not knowledge.askable():
                self._draw(GoFishEvent(GoFishEventKind.ALONE, seat))
                self._pass_turn()
            elif not knowledge.hand:
                self._draw(GoFishEvent(GoFishEventKind.REFILLED, seat))
            else:
                return

    def _draw(self, event: GoFishEvent) -> Rank:
        """Draw a card for the seat in turn, log the event, and give its rank."""
        (card,), deck = self.position.deck.draw()
        self.position = self.position._replace(deck=deck)
        seat, clues = self.turn, self.position.clues[self.turn]
        if card.rank is event.rank:
            event, clues = (
                event._replace(kind=GoFishEventKind.LUCKY, card=card),
                clues.gained(card.rank, 1),
            )
        else:
            event, clues = event._replace(card=card), clues.drew()
        self.events.append(event)
        self._set_hand(seat, (*self.position.hands[seat], card), clues)
        self._lay_down_book(seat, card.rank)
        return card.rank

    def _lay_down_book(self, seat: int, rank: Rank) -> None:
        hand = self.position.hands[seat]
        book = [index for index, card in enumerate(hand) if card.rank is rank][:BOOK_SIZE]
        if len(book) == BOOK_SIZE:
            kept = tuple([card for index, card in enumerate(hand) if index not in book])
            self._set_hand(seat, kept, self.position.clues[seat].booked(rank))
            self.position = self.position._replace(books=(*self.position.books, (rank, seat)))
            self.events.append(GoFishEvent(GoFishEventKind.BOOK, seat, rank))

    def _set_hand(self, seat: int, hand: tuple[Card, ...], seen: Clues) -> None:
        deck, (*hands,), (*clues,), books = self.position
        hands[seat], clues[seat] = hand, seen
        self.position = Position(deck, tuple(hands), tuple(clues), books)

    def _pass_turn(self) -> None:
        self.turn = (self.turn + 1) % len(self.position.hands)
