"""Go Fish as an immutable game: the player asks, and the computer players answer and play on."""

from dataclasses import dataclass, field, replace
from typing import Any, Self

from webapp.rules.cards.card import Card, Rank
from webapp.rules.errors import BadInput, IllegalMove, for_field, quoted
from webapp.rules.game import Game
from webapp.rules.gofish import messages, packing
from webapp.rules.gofish.events import PLAYER, Event, Kind
from webapp.rules.gofish.players import LEVELS, sharp
from webapp.rules.gofish.table import Position, Sight, Table
from webapp.rules.gofish.view import GoFishView, Hint, Seat
from webapp.rules.shuffling.commitments import DeckSource
from webapp.rules.shuffling.committed_deck import CommittedDeck
from webapp.rules.shuffling.random_stream import Stream
from webapp.rules.text.parsing import parse_choice, parse_whole, tidy
from webapp.rules.text.sentences import listed

MAX_OPPONENTS = 3


@dataclass(frozen=True, slots=True)
class GoFish(Game[GoFishView]):
    """A game of Go Fish, which always rests at the player's turn or at its end.

    The moves are `ask` (with `rank` and `opponent`), `hint`, and `new` (with `opponents` and
    `level`, which stay as they were when left out).
    """

    MOVES = ("ask", "hint", "new")

    _position: Position = field(repr=False)
    _level: str
    _events: tuple[Event, ...]
    _untold: int = 0
    _asks: int = 0
    _hinted: bool = False

    @classmethod
    def start(
        cls, source: DeckSource | None = None, *, opponents: int | str = 1, level: str = "sharp"
    ) -> Self:
        """Deal a game against one to three opponents, who are all `easy` or all `sharp`."""
        return cls._dealt(CommittedDeck(source or DeckSource()), opponents, level)

    def view(self) -> GoFishView:
        """Give the table as the player sees it."""
        position, names = self._position, self._names()
        sight, over = position.sight(PLAYER), position.over
        seats = [
            Seat(seat, name, size, tuple([rank for rank, by in position.books if by == seat]))
            for seat, (name, size) in enumerate(zip(names, sight.sizes, strict=True))
        ]
        events = [messages.sentence(event, names) for event in self._events]
        if self._untold:
            events.append(messages.summary(self._untold))
        hint, outcome = self._hint(sight) if self._hinted else None, None
        if over:
            outcome, status = messages.ending([len(seat.books) for seat in seats], names)
        else:
            status = hint.reason if hint else messages.headline(self._events)
        return GoFishView(
            hand=tuple(sorted(sight.hand, key=lambda card: (card.rank.order, card.suit))),
            fresh=self._fresh(),
            you=seats[PLAYER],
            opponents=tuple(seats[1:]),
            pond=sight.pond,
            level=self._level,
            ranks=() if over else tuple(sight.ranks()),
            askable=() if over else tuple(sight.askable()),
            hint=hint,
            outcome=outcome,
            events=tuple(events),
            status=status,
            legal=self.legal_moves(),
            fairness=position.stock.fairness(),
        )

    def snapshot(self) -> list[Any]:
        """Give the whole state as JSON values, in at most 500 bytes."""
        position, events = packing.pack_position(self._position), packing.pack_events(self._events)
        return [position, self._level, events, self._untold, self._asks, int(self._hinted)]

    @classmethod
    def restore(cls, snapshot: list[Any], source: DeckSource) -> Self:
        """Undo `snapshot`."""
        packed, level, events, untold, asks, hinted = snapshot
        position = packing.unpack_position(packed, source)
        return cls(position, level, packing.unpack_events(events), untold, asks, bool(hinted))

    @classmethod
    def _dealt(cls, stock: CommittedDeck, opponents: int | str, level: str) -> Self:
        with for_field("opponents"):
            seats = 1 + parse_whole(opponents, 1, MAX_OPPONENTS, "The number of opponents")
        with for_field("level"):
            level = parse_choice(level, LEVELS, "The level")
        table = Table.deal(stock, seats)
        return cls(table.position, level, tuple(table.events))

    def _refusal(self, move: str) -> str | None:
        if move != "new" and self._position.over:
            return "This game is over. Start a new one."
        return None

    def _play_new(self, opponents: int | str | None = None, level: str | None = None) -> Self:
        return self._dealt(
            self._position.stock.shuffled(),
            len(self._position.hands) - 1 if opponents is None else opponents,
            self._level if level is None else level,
        )

    def _play_hint(self) -> Self:
        return replace(self, _hinted=True)

    def _play_ask(self, rank: str | None = None, opponent: int | str | None = None) -> Self:
        sight = self._position.sight(PLAYER)
        with for_field("rank"):
            wanted = _read_rank(_typed(rank), sight)
        with for_field("opponent"):
            asked = _read_opponent(_typed(opponent), sight, self._names())
        table, luck, choose = Table(self._position), self._luck("play"), LEVELS[self._level]
        table.ask(asked, wanted)
        while table.turn != PLAYER and not table.position.over:
            table.ask(*choose(table.position.sight(table.turn), luck))
        events, untold = packing.fitted(table.events)
        return type(self)(table.position, self._level, events, untold, self._asks + 1)

    def _names(self) -> tuple[str, ...]:
        return messages.NAMES[len(self._position.hands)]

    def _luck(self, purpose: str) -> Stream:
        stock = self._position.stock
        return stock.source.stream(f"{purpose}:{stock.number}:{self._asks}")

    def _hint(self, sight: Sight) -> Hint:
        ask = sharp(sight, self._luck("hint"))
        return Hint(ask.asked, ask.rank, messages.advice(sight, ask, self._names()))

    def _fresh(self) -> tuple[Card, ...]:
        hand, first = self._position.hands[PLAYER], self._events[0]
        if self._hinted:
            return ()
        if first.kind is Kind.DEALT:
            return hand
        new = [event.card for event in self._events if event.seat == PLAYER]
        new += [card for card in reversed(hand) if card.rank is first.rank][: first.caught]
        return tuple([card for card in hand if card in new])


def _typed(value: object) -> str:
    return "" if value is None else tidy(str(value))


def _read_rank(text: str, sight: Sight) -> Rank:
    if not text:
        raise BadInput("Choose a rank to ask for.")
    rank = Rank.parse(text)
    if rank not in sight.ranks():
        raise IllegalMove(f"You have no {rank.label}s. Ask for a rank that you hold.")
    return rank


def _read_opponent(text: str, sight: Sight, names: tuple[str, ...]) -> int:
    askable = sight.askable()
    choices = listed([names[seat] for seat in askable], "or")
    if not text:
        if len(askable) > 1:
            raise BadInput(f"Choose whom to ask: {choices}.")
        return askable[0]
    spellings = {word: seat for seat, name in enumerate(names) if seat for word in (name, name[0])}
    try:
        if text.isalpha():
            seat = spellings[parse_choice(text, spellings)]
        else:
            seat = parse_whole(text, 1, len(names) - 1)
    except BadInput:
        raise BadInput(f"{quoted(text)} is not an opponent. Ask {choices}.") from None
    if seat not in askable:
        raise IllegalMove(f"{names[seat]} has no cards. Ask {choices}.")
    return seat
