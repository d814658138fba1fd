"""Blackjack: the table's rules, and the game."""

from webapp.rules.blackjack.table_rules import DoubleOn, Payout, Rules

__all__ = ["DoubleOn", "Payout", "Rules"]
