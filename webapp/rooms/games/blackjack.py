"""Blackjack in a room."""

from decimal import Decimal

from webapp.rooms.games.base import MoveReport, RoomGame
from webapp.rules import DeckSource
from webapp.rules.blackjack import BlackjackView, Rules, SharedBlackjack
from webapp.rules.blackjack.deliveries import deliveries
from webapp.rules.blackjack.legality import HAND_MOVES
from webapp.rules.blackjack.records import SeatSettled
from webapp.rules.shuffling.committed_deck import CommittedDeck


class RoomBlackjack(RoomGame[SharedBlackjack]):
    """Computer seats bet the same each round, never insure, and play the chart."""

    title = "Blackjack"
    score_label = "Won"
    engine = SharedBlackjack
    # So that a settled round stays as it ended, and an away player can come back in time to bet.
    people_choose_first = True

    def empty_table(self, source: DeckSource, bankroll: Decimal, rules: Rules) -> SharedBlackjack:
        """Give the game with nobody seated."""
        return SharedBlackjack.start(bankroll, rules, source)

    def begin(self, game: SharedBlackjack, games_before: int) -> SharedBlackjack:
        """Open the betting, on a shoe that is cut with any phrases given so far."""
        return game.shuffle() if game.view().cuts.pending else game

    def shuffle(self, game: SharedBlackjack) -> SharedBlackjack:
        """Retire the shoe, between rounds."""
        return game.shuffle()

    def deck(self, game: SharedBlackjack) -> CommittedDeck:
        """Give the shoe in play."""
        return game.deck

    def with_rules(self, game: SharedBlackjack, rules: Rules) -> SharedBlackjack:
        """Change the rules, between rounds. The same rules leave bets and the shoe as they are."""
        return game if rules == game.rules else game.change_rules(rules)

    def has_hands_to_settle(self, game: SharedBlackjack) -> bool:
        """Say whether a round is being played."""
        return game.in_round

    def return_bets(self, game: SharedBlackjack) -> SharedBlackjack:
        """Give back any bets that have no cards yet."""
        return game.return_bets() if any(seat.next_stake for seat in game.view().seats) else game

    def computer_move(self, game: SharedBlackjack, seat: int) -> SharedBlackjack:
        """Rebuy, bet, decline insurance or play the chart."""
        own = game.view(seat).you
        assert own is not None
        if "bet" in own.legal:
            return game.apply(seat, "bet", amount=own.next_bet)
        plain = [move for move in ("rebuy", "decline") if move in own.legal]
        return game.apply(seat, plain[0] if plain else _chart_move(own))

    def status_without(self, game: SharedBlackjack, unnamed: list[int], seat: int | None) -> str:
        """Name only the people who have yet to bet, or to answer insurance."""
        return game.status_without(unnamed, seat)

    def report(self, before: SharedBlackjack, after: SharedBlackjack) -> MoveReport:
        """Read the engine's records."""
        view = after.view()
        names = {seat.number: seat.name for seat in view.seats}
        gains = [(it.seat, it.net) for it in view.records if isinstance(it, SeatSettled)]
        return MoveReport(view.events, *deliveries(view.records, names), tuple(gains))


def _chart_move(own: BlackjackView) -> str:
    # Imported here so that a site without computer seats or aids never loads NumPy.
    from webapp.odds import strategy_chart

    assert own.active is not None
    assert own.dealer is not None
    moves = [move for move in own.legal if move in HAND_MOVES]
    hand, upcard = own.hands[own.active].points, own.dealer.points[0]
    return strategy_chart(own.rules).cell_for(hand, upcard, "split" in moves).best(moves)
