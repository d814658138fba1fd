"""Go Fish in a room. The engine plays its own computer seats."""

from decimal import Decimal

from webapp.rooms.games.base import MoveReport, RoomGame
from webapp.rules import DeckSource
from webapp.rules.blackjack import Rules
from webapp.rules.gofish import GoFishEventKind, SharedGoFish, SharedGoFishView
from webapp.rules.gofish.deliveries import deliveries
from webapp.rules.shuffling.committed_deck import CommittedDeck


class RoomGoFish(RoomGame[SharedGoFish]):
    """The first seat starts the first game, and the start then goes round the table."""

    title = "Go Fish"
    score_label = "Books"
    engine = SharedGoFish

    def empty_table(self, source: DeckSource, bankroll: Decimal, rules: Rules) -> SharedGoFish:
        """Give the game with nobody seated."""
        return SharedGoFish.start(source)

    def begin(self, game: SharedGoFish, games_before: int) -> SharedGoFish:
        """Deal a game."""
        return game.deal(first=game.seats[games_before % len(game.seats)])

    def shuffle(self, game: SharedGoFish) -> SharedGoFish:
        """Retire the deck, between games."""
        return game.shuffle()

    def deck(self, game: SharedGoFish) -> CommittedDeck:
        """Give the deck in play."""
        return game.deck

    def add_computer(self, game: SharedGoFish, seat: int, name: str, level: str) -> SharedGoFish:
        """Seat a computer player of a level."""
        return game.add_computer(seat, name, level)

    def leaving_sentences(self, game: SharedGoFish, seat: int) -> tuple[str, ...]:
        """Say that a computer player takes over, if the seat is in a game."""
        own = game.view(seat).you
        return (f"A computer player plays on for {own.name}.",) if own and game.in_play else ()

    def scores(self, game: SharedGoFish) -> dict[int, int]:
        """Give each seat's books."""
        return {seat.number: len(seat.books) for seat in game.view().seats}

    def report(self, before: SharedGoFish, after: SharedGoFish) -> MoveReport:
        """Give the asks as a watcher saw them, and who got each card."""
        view = after.view()
        if not view.records:
            return MoveReport((), ())
        # The engine says who is skipped each time that their turn comes. Once is enough here.
        skips = {at for at, e in enumerate(view.records) if e.kind is GoFishEventKind.SKIPPED}
        sentences = [text for at, text in enumerate(view.events) if at not in skips]
        if view.winners:
            sentences.append(view.status)
        elif newly_out := _out_of_cards(view) - _out_of_cards(before.view()):
            sentences += [f"{name} has no cards left to play." for name in sorted(newly_out)]
        names = {seat.number: seat.name for seat in view.seats}
        dealt = deliveries(view.records, names, after.deck)
        return MoveReport(tuple(sentences), dealt, winners=view.winners)


def _out_of_cards(view: SharedGoFishView) -> set[str]:
    return {seat.name for seat in view.seats if not seat.cards and not view.pond}
