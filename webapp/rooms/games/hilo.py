"""Hi-Lo in a room, where each second card is the next first card."""

from decimal import Decimal
from fractions import Fraction

from webapp.rooms.games.base import MoveReport, RoomGame
from webapp.rules import DeckSource
from webapp.rules.blackjack import Rules
from webapp.rules.hilo import HiLoEventKind, SharedHiLo
from webapp.rules.shuffling.committed_deck import CommittedDeck
from webapp.rules.shuffling.deck_records import Delivery

_HOLDER = "The table"
_GUESS_STEPS = 1000


class RoomHiLo(RoomGame[SharedHiLo]):
    """Computer seats guess at random, leaning to the likelier side, so that they can be beaten."""

    title = "Hi-Lo"
    score_label = "Streak"
    engine = SharedHiLo

    def empty_table(self, source: DeckSource, bankroll: Decimal, rules: Rules) -> SharedHiLo:
        """Give the game with nobody seated."""
        return SharedHiLo.start(source, carry=True)

    def begin(self, game: SharedHiLo, games_before: int) -> SharedHiLo:
        """Deal a game's first card."""
        return game.deal()

    def shuffle(self, game: SharedHiLo) -> SharedHiLo:
        """Retire the deck."""
        return game.shuffle()

    def deck(self, game: SharedHiLo) -> CommittedDeck:
        """Give the deck in play."""
        return game.deck

    def computer_move(self, game: SharedHiLo, seat: int) -> SharedHiLo:
        """Make each guess as often as it is right."""
        chances = game.view(seat).chances
        stream = game.deck.source.stream(f"guess:{game.round_number}:{seat}")
        drawn = Fraction(stream.randrange(_GUESS_STEPS), _GUESS_STEPS)
        is_higher = drawn * (chances["higher"] + chances["lower"]) < chances["higher"]
        return game.apply(seat, "guess", guess="higher" if is_higher else "lower")

    def scores(self, game: SharedHiLo) -> dict[int, int]:
        """Give each seat's streak."""
        return {seat.number: seat.streak for seat in game.view().seats}

    def report(self, before: SharedHiLo, after: SharedHiLo) -> MoveReport:
        """Give the cards that turned. A guess alone is not news: forty would flood the page."""
        if before.deck == after.deck:
            return MoveReport((), ())
        view = after.view()
        deliveries = []
        for event in view.records:
            if event.kind is HiLoEventKind.SECOND_CARD:
                deliveries.append(Delivery(before.deck.number, _HOLDER, event.card))
            elif event.card and not view.last_pair:
                # Only a game's first card comes from the deck. Later ones are carried over.
                deliveries.append(Delivery(after.deck.number, _HOLDER, event.card))
        return MoveReport(view.events, tuple(deliveries), winners=view.winners)
