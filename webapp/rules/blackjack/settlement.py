"""When the dealer draws and shuffles, and what a finished hand wins.

The game, the odds and the simulator all ask these functions.
"""

from decimal import Decimal
from enum import StrEnum

from webapp.rules.blackjack.hands import ACE
from webapp.rules.blackjack.table_rules import Payout, Rules

INSURANCE_STAKE = Decimal("0.5")
"""What insurance costs, in first bets."""


class Outcome(StrEnum):
    """How a hand ended."""

    BLACKJACK = "blackjack"
    WIN = "win"
    PUSH = "push"
    LOSS = "loss"
    BUST = "bust"
    SURRENDER = "surrender"


_GAINS = {
    Outcome.WIN: Decimal(1),
    Outcome.PUSH: Decimal(0),
    Outcome.LOSS: Decimal(-1),
    Outcome.BUST: Decimal(-1),
    Outcome.SURRENDER: Decimal("-0.5"),
}


def dealer_draws(total: int, soft: bool, hits_soft_17: bool) -> bool:
    """Say whether the dealer takes another card on this best total."""
    return total < 17 or (total == 17 and soft and hits_soft_17)


def may_have_blackjack(upcard: int) -> bool:
    """Say whether an upcard with these points can be part of a blackjack."""
    return upcard in (ACE, 10)


def needs_dealer(total: int, *, blackjack: bool = False, surrendered: bool = False) -> bool:
    """Say whether a finished hand is left to beat. The dealer draws only if some hand is."""
    return total <= 21 and not blackjack and not surrendered


def hand_outcome(
    total: int,
    dealer_total: int,
    *,
    blackjack: bool = False,
    dealer_blackjack: bool = False,
    surrendered: bool = False,
) -> Outcome:
    """Compare a finished hand's best total with the dealer's."""
    if surrendered:
        return Outcome.SURRENDER
    if total > 21:
        return Outcome.BUST
    if blackjack:
        return Outcome.PUSH if dealer_blackjack else Outcome.BLACKJACK
    if dealer_blackjack or total < dealer_total <= 21:
        return Outcome.LOSS
    return Outcome.PUSH if total == dealer_total else Outcome.WIN


def outcome_gain(outcome: Outcome, pays: Payout) -> Decimal:
    """Give what each unit of a hand's stake wins; a loss is negative."""
    return pays.ratio if outcome is Outcome.BLACKJACK else _GAINS[outcome]


def insurance_gain(dealer_blackjack: bool) -> int:
    """Give what each unit staked on insurance wins; a loss is negative."""
    return 2 if dealer_blackjack else -1


def shuffle_due(rules: Rules, dealt: int, size: int) -> bool:
    """Say whether a shoe of `size` cards, with `dealt` gone, is shuffled before the next round."""
    # An unused shoe is kept even at penetration 0, or a phrase would never cut one.
    return dealt > 0 and dealt >= round(rules.penetration * size, 6)
