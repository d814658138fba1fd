"""The dealer's part of a round: from one player's move to the next decision, or the end."""

from dataclasses import replace
from decimal import Decimal

from webapp.rules.blackjack.hands import ACE, BlackjackHand, Ending, PlayerHand
from webapp.rules.blackjack.legality import ends_by_itself
from webapp.rules.blackjack.round import Box, Round, RoundPhase
from webapp.rules.blackjack.settlement import dealer_draws
from webapp.rules.blackjack.state import TableState
from webapp.rules.cards.card import Card


class _OutOfCards(Exception):
    """Every card is on the table, so not even the discards can finish the round."""


class MoveInProgress:
    """A mutable copy of a table for one move, from which the next table is then built.

    Its methods take it that the move is legal.
    """

    def __init__(self, table: TableState, dealt: Round) -> None:
        self._table = table
        self._rules, self._shoe, self._cuts = table.rules, table.shoe, table.cuts
        self._players = {player.seat: player for player in table.players}
        self._round = dealt

    @classmethod
    def deal(cls, table: TableState) -> TableState:
        """Deal a round to the seats that have bet, and offer insurance against an ace."""
        boxes = [
            Box(player.seat, stake, (PlayerHand((), stake=stake),))
            for player in table.players
            if (stake := player.next_stake)
        ]
        staying = [each._replace(next_stake=None) for each in table.players if not each.has_left]
        dealing = cls(
            table._replace(players=tuple(staying)),
            Round(
                table.rules.blackjack_pays, tuple(boxes), BlackjackHand(()), RoundPhase.INSURANCE
            ),
        )
        dealing._deal_opening_cards()
        dealing._offer_insurance()
        dealing._start_play_once_all_answered()
        return dealing._result()

    def play(self, seat: int, move: str) -> TableState:
        """Make a seat's move in the round, and go on to the next decision."""
        try:
            match move:
                case "insure" | "decline":
                    self._answer(seat, insured=move == "insure")
                case "hit":
                    self._hit()
                case "double":
                    self._double()
                case "split":
                    self._split()
                case "surrender":
                    self._end_hand(Ending.SURRENDERED)
                case _:
                    self._end_hand(Ending.STOOD)
        except _OutOfCards:
            self._turn_hole_card()
            self._pay(RoundPhase.VOID)
        return self._result()

    def _result(self) -> TableState:
        players = tuple(self._players.values())
        return self._table._replace(
            shoe=self._shoe, cuts=self._cuts, players=players, round=self._round
        )

    @property
    def _box(self) -> Box:
        return self._round.boxes[self._round.turn]

    def _deal_opening_cards(self) -> None:
        for _ in range(2):
            for box in self._round.boxes:
                self._give_card(box)
            self._give_dealer_card()

    def _offer_insurance(self) -> None:
        if self._round.dealer.points[0] != ACE:
            return
        for box in self._round.boxes:
            affordable = self._players[box.seat].money >= box.insurance_cost
            if affordable or self._round.is_even_money(box):
                self._round = self._round.with_box(box._replace(asked=True))

    def _answer(self, seat: int, insured: bool) -> None:
        (box,) = [box for box in self._round.boxes if box.seat == seat]
        answered = box._replace(asked=False, insured=insured)
        self._add_money(seat, self._round.staked(box) - self._round.staked(answered))
        self._round = self._round.with_box(answered)
        self._start_play_once_all_answered()

    def _start_play_once_all_answered(self) -> None:
        if self._round.deciding():
            return
        if self._rules.dealer_peeks and self._round.dealer.is_blackjack:
            self._turn_hole_card()
            self._pay(RoundPhase.SETTLED)
        else:
            self._round = self._round._replace(phase=RoundPhase.PLAYING)
            self._advance()

    def _hit(self) -> None:
        self._give_card(self._box)
        self._advance()

    def _double(self) -> None:
        self._give_card(self._box)
        box = self._box
        self._add_money(box.seat, -box.bet)
        self._set_hands(replace(box.hand, stake=2 * box.bet, ending=Ending.DOUBLED))
        self._advance()

    def _split(self) -> None:
        box = self._box
        self._add_money(box.seat, -box.bet)
        self._set_hands(
            *[PlayerHand((card,), from_split=True, stake=box.bet) for card in box.hand.cards]
        )
        self._advance()

    def _end_hand(self, ending: Ending) -> None:
        self._set_hands(replace(self._box.hand, ending=ending))
        self._advance()

    def _advance(self) -> None:
        """Go on to the next hand that has a choice. With none left, play the dealer's and pay."""
        while not self._hand_has_choice():
            box = self._box
            if box.active + 1 < len(box.hands):
                self._round = self._round.with_box(box._replace(active=box.active + 1))
            elif self._round.turn + 1 < len(self._round.boxes):
                self._round = self._round._replace(turn=self._round.turn + 1)
            else:
                self._play_dealer()
                self._pay(RoundPhase.SETTLED)
                return

    def _hand_has_choice(self) -> bool:
        """Give a split hand its second card, then say whether its owner must decide."""
        if len(self._box.hand.cards) == 1:
            self._give_card(self._box)
        box = self._box
        player = self._players[box.seat]
        if box.hand.ending or player.has_left:
            return False
        can_stake = player.money >= box.bet
        return not ends_by_itself(self._rules, box.hand.points, len(box.hands), can_stake)

    def _play_dealer(self) -> None:
        self._turn_hole_card()
        if not any(box.needs_dealer for box in self._round.boxes):
            return
        hits_soft_17 = self._rules.dealer_hits_soft_17
        while dealer_draws(self._round.dealer.total, self._round.dealer.is_soft, hits_soft_17):
            self._give_dealer_card()

    def _turn_hole_card(self) -> None:
        dealer = self._round.dealer
        self._round = self._round._replace(dealer=BlackjackHand(dealer.cards, max(dealer.fresh, 1)))

    def _pay(self, phase: RoundPhase) -> None:
        ended = self._round = self._round._replace(phase=phase)
        for box in ended.boxes:
            self._add_money(box.seat, ended.staked(box) + ended.winnings(box).net)

    def _add_money(self, seat: int, amount: Decimal) -> None:
        player = self._players[seat]
        self._players[seat] = player._replace(money=player.money + amount)

    def _set_hands(self, *hands: PlayerHand) -> None:
        self._round = self._round.with_box(self._box.with_hands(*hands))

    def _give_card(self, box: Box) -> None:
        card, hand = self._draw(), box.hand
        grown = PlayerHand((*hand.cards, card), hand.fresh + 1, hand.from_split, hand.stake)
        self._round = self._round.with_box(box.with_hands(grown))

    def _give_dealer_card(self) -> None:
        card, dealer = self._draw(), self._round.dealer
        grown = BlackjackHand((*dealer.cards, card), dealer.fresh + 1)
        self._round = self._round._replace(dealer=grown)

    def _draw(self) -> Card:
        if not self._shoe.left:
            self._shuffle_discards()
        (card,), self._shoe = self._shoe.draw()
        return card

    def _shuffle_discards(self) -> None:
        dry = self._shoe
        discards = dry.shuffled(self._cuts.next_phrase, withheld=self._round.cards())
        if not discards.left:
            raise _OutOfCards
        self._shoe, self._cuts = discards, self._cuts.after_shuffle()
        self._round = self._round._replace(ran_dry=True, dry_shoe_skipped=dry.size - dry.position)
