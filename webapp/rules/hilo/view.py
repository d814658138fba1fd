"""What a player or a watcher may know."""

from dataclasses import dataclass
from fractions import Fraction

from webapp.rules.cards.card import Card
from webapp.rules.hilo import messages
from webapp.rules.hilo.events import HiLoEvent
from webapp.rules.hilo.state import WINNING_STREAK, HiLoPlayer, HiLoState
from webapp.rules.shuffling.commitments import Fairness
from webapp.rules.shuffling.cuts import Cuts


@dataclass(frozen=True, slots=True)
class HiLoView:
    """The solo table as the player sees it. A card that has not been dealt is None.

    `right` says whether the guess on the table won. `chances` gives the exact chance of
    `higher`, `lower` and `tie` while a guess is awaited. `fresh` is the card just dealt, and
    `records` are what the last move did.
    """

    first: Card | None
    second: Card | None
    fresh: Card | None
    guess: str
    right: bool | None
    streak: int
    goal: int
    wins: int
    carry: bool
    show_chances: bool
    chances: dict[str, Fraction]
    cards_left: int
    legal: tuple[str, ...]
    status: str
    fairness: Fairness
    records: tuple[HiLoEvent, ...] = ()

    @property
    def won(self) -> bool:
        """Whether the game has been won."""
        return self.streak == self.goal


@dataclass(frozen=True, slots=True)
class HiLoSeat:
    """A place at a shared table. Others learn that it has `guessed`, but not what.

    `last_guess` is what it said of the last pair: `higher`, `lower`, `skipped`, or empty if it
    was not dealt in. `right` says whether that won.
    """

    number: int
    name: str
    streak: int
    wins: int
    dealt_in: bool
    guessed: bool
    last_guess: str
    right: bool | None


@dataclass(frozen=True, slots=True)
class SharedHiLoView:
    """A shared table as one seat sees it, or a watcher, for whom `you` is None.

    `first` is the card up for guesses, and `guess` is the viewer's own. `last_pair` is empty, or
    the first and second cards that were last compared. `records` are what the last move did, and
    `events` has a sentence for each.
    """

    seats: tuple[HiLoSeat, ...]
    you: HiLoSeat | None
    first: Card | None
    guess: str
    last_pair: tuple[Card, ...]
    goal: int
    winners: tuple[int, ...]
    chances: dict[str, Fraction]
    cards_left: int
    records: tuple[HiLoEvent, ...]
    events: tuple[str, ...]
    status: str
    legal: tuple[str, ...]
    fairness: Fairness
    cuts: Cuts


def view_of(state: HiLoState, seat: int | None, legal: tuple[str, ...]) -> SharedHiLoView:
    """Give what a seat may know of a table, or with None what a watcher may."""
    reader = next((player for player in state.players if player.seat == seat), None)
    return SharedHiLoView(
        seats=tuple([_public(player) for player in state.players]),
        you=_public(reader) if reader else None,
        first=state.first,
        guess=reader.guess if reader else "",
        last_pair=state.last_pair,
        goal=WINNING_STREAK,
        winners=tuple([player.seat for player in state.winners]),
        chances=state.chances(),
        cards_left=state.deck.left,
        records=state.events,
        events=tuple([messages.sentence(event, state) for event in state.events]),
        status=messages.status(state, reader),
        legal=legal,
        fairness=state.deck.fairness(),
        cuts=state.cuts,
    )


def _public(player: HiLoPlayer) -> HiLoSeat:
    return HiLoSeat(
        number=player.seat,
        name=player.name,
        streak=player.streak,
        wins=player.wins,
        dealt_in=player.dealt_in,
        guessed=bool(player.guess),
        last_guess=player.last_guess,
        right=player.streak > 0 if player.last_guess else None,
    )
