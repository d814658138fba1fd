"""What a player or a watcher may know."""

from dataclasses import dataclass

from webapp.rules.cards.card import Card, Rank
from webapp.rules.gofish import messages
from webapp.rules.gofish.events import GoFishEvent, GoFishEventKind, seen_by
from webapp.rules.gofish.state import GoFishState
from webapp.rules.shuffling.commitments import Fairness
from webapp.rules.shuffling.cuts import Cuts


@dataclass(frozen=True, slots=True)
class Seat:
    """A place at the table. `cards` is how many it holds. In the solo game, 0 is the player's."""

    number: int
    name: str
    cards: int
    books: tuple[Rank, ...]


@dataclass(frozen=True, slots=True)
class Hint:
    """The ask that Sharp would make in the player's place, and a sentence that says why."""

    opponent: int
    rank: Rank
    reason: str


@dataclass(frozen=True, slots=True)
class GoFishView:
    """The solo table as the player sees it.

    `hand` is sorted by rank, and `fresh` are its new cards. An ask takes one of `ranks` and one of
    the seat numbers in `askable`. `records` are all that happened since the player's last ask,
    `events` has a sentence for each, in the same order, and `status` sums them up. `outcome` is
    `won`, `lost` or `tied` once the game is over.
    """

    hand: tuple[Card, ...]
    fresh: tuple[Card, ...]
    you: Seat
    opponents: tuple[Seat, ...]
    pond: int
    level: str
    ranks: tuple[Rank, ...]
    askable: tuple[int, ...]
    hint: Hint | None
    outcome: str | None
    events: tuple[str, ...]
    status: str
    legal: tuple[str, ...]
    fairness: Fairness
    records: tuple[GoFishEvent, ...] = ()


@dataclass(frozen=True, slots=True)
class SharedGoFishView:
    """A shared table as one seat sees it, or a watcher. The names are those of `GoFishView`.

    `seats` are the players of this game in the order of play, and `you` is None for anyone else.
    `turn` is the seat to ask, while a game is in play. `winners` are there once it is over.
    `ranks` and `askable` are empty unless it is the viewer's turn.
    """

    seats: tuple[Seat, ...]
    you: Seat | None
    turn: int | None
    hand: tuple[Card, ...]
    fresh: tuple[Card, ...]
    pond: int
    ranks: tuple[Rank, ...]
    askable: tuple[int, ...]
    winners: tuple[int, ...]
    records: tuple[GoFishEvent, ...]
    events: tuple[str, ...]
    status: str
    legal: tuple[str, ...]
    fairness: Fairness
    cuts: Cuts


def view_of(state: GoFishState, seat: int | None, legal: tuple[str, ...]) -> SharedGoFishView:
    """Give what a seat may know of a table, or with None what a watcher may."""
    position, viewer, in_play = state.position, state.index_of(seat), state.in_play
    numbers = [player.seat for player in state.dealt_in]
    names = messages.Names(tuple([player.name for player in state.dealt_in]), viewer)
    seats = tuple(
        [
            Seat(player.seat, player.name, len(position.hands[index]), position.books_of(index))
            for index, player in enumerate(state.dealt_in)
        ]
    )
    events = [seen_by(event, () if viewer is None else (viewer,)) for event in state.log.events]
    sentences = [messages.sentence(event, names) for event in events]
    if state.log.omitted_misses:
        sentences.append(messages.omitted_misses(state.log.omitted_misses))
    hand = () if viewer is None else position.hands[viewer]
    asking = position.knowledge(state.turn) if in_play and viewer == state.turn else None
    winners = () if in_play or not seats else position.leaders()
    if in_play:
        status = messages.headline(events, names, state.turn)
    elif seats:
        status = messages.ending([len(each.books) for each in seats], winners, names)
    else:
        status = "The cards have not been dealt."
    return SharedGoFishView(
        seats=seats,
        you=None if viewer is None else seats[viewer],
        turn=numbers[state.turn] if in_play else None,
        hand=tuple(sorted(hand, key=lambda card: (card.rank.order, card.suit))),
        fresh=() if viewer is None else _new_cards(hand, events, viewer),
        pond=position.pond,
        ranks=tuple(asking.ranks()) if asking else (),
        askable=tuple([numbers[index] for index in asking.askable()]) if asking else (),
        winners=tuple([numbers[index] for index in winners]),
        records=tuple([_by_seat_number(event, numbers) for event in events]),
        events=tuple(sentences),
        status=status,
        legal=legal,
        fairness=position.deck.fairness(),
        cuts=state.cuts,
    )


def _by_seat_number(event: GoFishEvent, numbers: list[int]) -> GoFishEvent:
    asked = None if event.asked is None else numbers[event.asked]
    return event._replace(seat=numbers[event.seat], asked=asked)


def _new_cards(hand: tuple[Card, ...], events: list[GoFishEvent], viewer: int) -> tuple[Card, ...]:
    """Give the cards of a hand that were dealt, drawn or caught in the last move."""
    new: list[Card | None] = []
    for event in events:
        if event.kind is GoFishEventKind.DEALT:
            return hand
        if event.seat == viewer:
            new.append(event.card)
            new += [card for card in reversed(hand) if card.rank is event.rank][: event.caught]
    return tuple([card for card in hand if card in new])
