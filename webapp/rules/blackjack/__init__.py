"""Blackjack: the table's rules, the game, and card counting."""

from webapp.rules.blackjack.counting import CountingSystem
from webapp.rules.blackjack.game import Blackjack
from webapp.rules.blackjack.hands import BlackjackHand, PlayerHand
from webapp.rules.blackjack.settlement import Outcome
from webapp.rules.blackjack.table_rules import DoubleOn, Payout, Rules
from webapp.rules.blackjack.view import BlackjackView

__all__ = [
    "Blackjack",
    "BlackjackHand",
    "BlackjackView",
    "CountingSystem",
    "DoubleOn",
    "Outcome",
    "Payout",
    "PlayerHand",
    "Rules",
]
