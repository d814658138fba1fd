"""Why a blackjack move is not allowed: the one answer behind both buttons and checks."""

from decimal import Decimal

from webapp.rules.blackjack.round import Phase, Round
from webapp.rules.blackjack.table_rules import Rules
from webapp.rules.text.money import format_money

HAND_MOVES = ("hit", "stand", "double", "split", "surrender")
INSURANCE_MOVES = ("insure", "decline")
TABLE_MOVES = ("bet", "rebuy", "reset", "shuffle", "change_rules")


def refusal(move: str, rules: Rules, money: Decimal, live: Round | None) -> str | None:
    """Say why `move` is refused, given the round that is being played, if one is."""
    if move in TABLE_MOVES:
        return "Finish this round first." if live else _between_rounds(move, rules, money)
    if live is None:
        return "No round is being played. Place a bet first."
    if live.phase is Phase.INSURANCE:
        return None if move in INSURANCE_MOVES else "Take or decline insurance first."
    if move in INSURANCE_MOVES:
        return "Insurance is not on offer now."
    if move in ("hit", "double") and live.hand.is_split_ace:
        return "Split aces get one card each."
    if move == "double":
        return _double(rules, live) or _second_stake(money, live)
    if move == "split":
        return _split(rules, live) or _second_stake(money, live)
    return _surrender(rules, live) if move == "surrender" else None


def bet_refusal(bet: Decimal, rules: Rules, money: Decimal) -> str | None:
    """Say why a first bet of this size is refused."""
    if bet < rules.min_bet:
        return f"The minimum bet at this table is {format_money(rules.min_bet)}."
    if bet > rules.max_bet:
        return f"The maximum bet at this table is {format_money(rules.max_bet)}."
    if bet > money:
        return f"{format_money(bet)} is more than your bankroll of {format_money(money)}."
    return None


def _between_rounds(move: str, rules: Rules, money: Decimal) -> str | None:
    if move == "bet" and money < rules.min_bet:
        return "Your bankroll is under the minimum bet. Rebuy to play on."
    if move == "rebuy" and money >= rules.min_bet:
        return "A rebuy is only for a bankroll under the minimum bet."
    return None


def _double(rules: Rules, live: Round) -> str | None:
    hand = live.hand
    if len(hand.cards) != 2:
        return "Only two cards can be doubled."
    if hand.from_split and not rules.double_after_split:
        return "This table does not allow doubling after a split."
    if not rules.double_on.allows(hand.total, hand.is_soft):
        return f"This table allows doubling only on hard {rules.double_on}."
    return None


def _split(rules: Rules, live: Round) -> str | None:
    first, second, *more = live.hand.points
    if more or first != second:
        return "Only two cards of equal value can be split."
    if rules.max_hands == 1:
        return "This table does not allow splitting."
    if len(live.hands) >= rules.max_hands:
        return f"This table allows at most {rules.max_hands} hands."
    if live.hand.is_split_ace and not rules.resplit_aces:
        return "This table does not allow resplitting aces."
    return None


def _surrender(rules: Rules, live: Round) -> str | None:
    if not rules.late_surrender:
        return "This table does not offer surrender."
    if len(live.hand.cards) != 2 or live.hand.from_split:
        return "Surrender is only for the first two cards of an unsplit hand."
    return None


def _second_stake(money: Decimal, live: Round) -> str | None:
    return "Your bankroll cannot cover a second stake." if money < live.bet else None
