"""The dealer's part of a round: from the player's move to their next decision, or the end."""

from dataclasses import dataclass, replace
from decimal import Decimal

from webapp.rules.blackjack.hands import BlackjackHand, Ending, PlayerHand
from webapp.rules.blackjack.legality import ends_by_itself
from webapp.rules.blackjack.round import Phase, Round
from webapp.rules.blackjack.settlement import dealer_draws
from webapp.rules.blackjack.table_rules import Rules
from webapp.rules.cards.card import Card, Rank
from webapp.rules.shuffling.committed_deck import CommittedDeck


@dataclass(slots=True)
class Dealing:
    """A scratch copy of the table for one move, from which the next game is then built.

    Its methods take it that the move is legal.
    """

    rules: Rules
    money: Decimal
    stock: CommittedDeck
    round: Round

    @classmethod
    def open(cls, rules: Rules, money: Decimal, stock: CommittedDeck, bet: Decimal) -> "Dealing":
        """Take the bet and deal the first four cards."""
        (first, upcard, second, hole), stock = stock.draw(4)
        hand = PlayerHand((first, second), fresh=2, stake=bet)
        dealt = Round(bet, rules.blackjack_pays, (hand,), BlackjackHand((upcard, hole), fresh=2))
        table = cls(rules, money - bet, stock, dealt)
        if upcard.rank is Rank.ACE and (dealt.is_even_money or table.money >= bet / 2):
            table.round = replace(dealt, phase=Phase.INSURANCE)
        else:
            table.decline()
        return table

    def insure(self) -> None:
        """Stake half the bet on a dealer's blackjack."""
        self.round = replace(self.round, insured=True)
        # Even money may dip below zero here, but it is settled before the move ends.
        self.money -= self.round.insurance
        self.decline()

    def decline(self) -> None:
        """Go on without more ado: a blackjack that is known now ends the round."""
        peeked = self.rules.dealer_peeks and self.round.dealer.is_blackjack
        if peeked or self.round.hand.is_blackjack:
            self._settle()
        else:
            self.round = replace(self.round, phase=Phase.PLAYING)

    def hit(self) -> None:
        """Give the hand a card."""
        self._give_card()
        self._advance()

    def stand(self) -> None:
        """End the hand as it is."""
        self._end(Ending.STOOD)

    def double(self) -> None:
        """Take a second stake, and give exactly one card."""
        self.money -= self.round.bet
        self.round = self.round.with_hands(replace(self.round.hand, stake=2 * self.round.bet))
        self._give_card()
        self._end(Ending.DOUBLED)

    def split(self) -> None:
        """Take a second stake, and make each card of the pair a hand."""
        bet, cards = self.round.bet, self.round.hand.cards
        self.money -= bet
        halves = (PlayerHand((card,), from_split=True, stake=bet) for card in cards)
        self.round = self.round.with_hands(*halves)
        self._advance()

    def surrender(self) -> None:
        """Give up the hand for half the bet."""
        self._end(Ending.SURRENDERED)

    def _end(self, ending: Ending) -> None:
        self.round = self.round.with_hands(replace(self.round.hand, ending=ending))
        self._advance()

    def _advance(self) -> None:
        for active in range(self.round.active, len(self.round.hands)):
            self.round = replace(self.round, active=active)
            if len(self.round.hand.cards) == 1:
                self._give_card()
            if self._awaits_player():
                return
        self._settle()

    def _awaits_player(self) -> bool:
        hand = self.round.hand
        can_stake = self.money >= self.round.bet
        return not (
            hand.ending or ends_by_itself(self.rules, hand.points, len(self.round.hands), can_stake)
        )

    def _settle(self) -> None:
        dealer = self.round.dealer
        # The hole card turns over now, so it counts as fresh.
        dealer = BlackjackHand(dealer.cards, max(dealer.fresh, 1))
        self.round = replace(self.round, dealer=dealer, phase=Phase.SETTLED)
        must_play = self.round.dealer_must_play
        while must_play and self._dealer_draws(dealer):
            dealer = BlackjackHand((*dealer.cards, self._draw()), dealer.fresh + 1)
            self.round = replace(self.round, dealer=dealer)
        self.money += self.round.staked + self.round.net()

    def _dealer_draws(self, dealer: BlackjackHand) -> bool:
        return dealer_draws(dealer.total, dealer.is_soft, self.rules.dealer_hits_soft_17)

    def _give_card(self) -> None:
        card, hand = self._draw(), self.round.hand
        grown = replace(hand, cards=(*hand.cards, card), fresh=hand.fresh + 1)
        self.round = self.round.with_hands(grown)

    def _draw(self) -> Card:
        if not self.stock.left:
            self.stock = self.stock.shuffled(withheld=self.round.cards())
            self.round = replace(self.round, ran_dry=True)
        (card,), self.stock = self.stock.draw()
        return card
