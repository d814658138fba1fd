"""All that a blackjack table holds, for one seat or seven, and which moves that allows."""

from decimal import Decimal
from typing import NamedTuple

from webapp.rules.blackjack.legality import INSURANCE_MOVES, hand_refusal
from webapp.rules.blackjack.records import CalledOff
from webapp.rules.blackjack.round import Round, RoundPhase
from webapp.rules.blackjack.settlement import shuffle_due
from webapp.rules.blackjack.table_rules import Rules
from webapp.rules.shuffling.committed_deck import CommittedDeck
from webapp.rules.shuffling.cuts import Cuts

DEFAULT_BANKROLL = 1000
SOLO_SEAT = 1
SOLO_NAME = "You"
FIRST_BET = Decimal(10)
SEATLESS_MOVES = ("reset", "shuffle", "change_rules")
"""The moves that belong to the whole table, and to no seat."""


class Seated(NamedTuple):
    """A player. `money` is what they do not have on the table.

    `next_stake` is their bet on the round to come: 0 to sit out, and None until they choose.
    One who `has_left` stays until their cards are cleared, so that they can be paid and named.
    """

    seat: int
    name: str
    money: Decimal
    last_bet: Decimal = FIRST_BET
    next_stake: Decimal | None = None
    has_left: bool = False


class LastMove(NamedTuple):
    """The latest move, and what it led to that the cards on the table do not show."""

    move: str = ""
    seat: int | None = None
    new_shoe: bool = False
    called_off: CalledOff | None = None


class TableState(NamedTuple):
    """A table. Its `players` are in seat order, and a finished `round` stays until the next."""

    rules: Rules
    starting_money: Decimal
    shoe: CommittedDeck
    players: tuple[Seated, ...] = ()
    round: Round | None = None
    last: LastMove = LastMove()
    cuts: Cuts = Cuts()

    @property
    def live_round(self) -> Round | None:
        """The round that is being played, if one is."""
        return self.round if self.round and self.round.is_live else None

    @property
    def shuffle_due(self) -> bool:
        """Whether the next round will be dealt from a new shoe."""
        size = self.shoe.size
        return shuffle_due(self.rules, size - self.shoe.left, size)

    @property
    def cut_lost(self) -> bool:
        """Whether the last shoe was cut with a phrase, and this one is not."""
        last_phrase, _ = self.shoe.previous or ("", 0)
        return bool(last_phrase) and not self.shoe.phrase

    def player(self, seat: int) -> Seated:
        """Give the player in a seat."""
        (player,) = [each for each in self.players if each.seat == seat]
        return player

    def waiting_for(self) -> tuple[int, ...]:
        """Give the seats that must move before play can go on."""
        if live := self.live_round:
            return live.deciding()
        return tuple(
            [each.seat for each in self.players if each.next_stake is None and not each.has_left]
        )

    def table_refusal(self) -> str | None:
        """Say why the `SEATLESS_MOVES` are not allowed now, or give None if they are."""
        return "Finish this round first." if self.live_round else None

    def refusal(self, seat: int, move: str) -> str | None:
        """Say why a seat may not make a move now, or give None if it may."""
        match move:
            case "cut":
                return None
            case "bet" | "sit_out" | "rebuy":
                return self._betting_refusal(seat, move)
            case _:
                return self._playing_refusal(seat, move)

    def _betting_refusal(self, seat: int, move: str) -> str | None:
        if live := self.live_round:
            return "Finish this round first." if live.box_of(seat) else "Wait for the next round."
        player = self.player(seat)
        if player.next_stake:
            return "Your bet is already placed."
        broke = player.money < self.rules.min_bet
        if move == "bet" and broke:
            return "Your bankroll is under the minimum bet. Rebuy to play on."
        if move == "rebuy" and not broke:
            return "A rebuy is only for a bankroll under the minimum bet."
        if move == "sit_out" and player.next_stake is not None:
            return "You are already sitting out."
        return None

    def _playing_refusal(self, seat: int, move: str) -> str | None:
        live = self.live_round
        if live is None:
            if self.player(seat).next_stake is None:
                return "No round is being played. Place a bet first."
            return "The cards come when every seat has bet or sat out."
        box = live.box_of(seat)
        if box is None:
            return "You have no bet in this round."
        if box.asked:
            return None if move in INSURANCE_MOVES else "Take or decline insurance first."
        if move in INSURANCE_MOVES:
            return "Insurance is not on offer now."
        if live.phase is RoundPhase.INSURANCE:
            return "Other seats are still deciding on insurance."
        playing = live.boxes[live.turn].seat
        if playing != seat:
            return f"It is {self.player(playing).name}'s turn."
        can_stake = self.player(seat).money >= box.bet
        return hand_refusal(move, self.rules, box.hand.points, len(box.hands), can_stake)
