"""What blackjack's buttons need besides the view: the chips, the focus, and why a move is off."""

from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from webapp.pages.blackjack.felt import DENOMINATIONS, chip_stack
from webapp.rules.blackjack import BlackjackView, Rules
from webapp.rules.blackjack.legality import hand_moves
from webapp.rules.text.money import format_money
from webapp.rules.text.sentences import listed

_CHIPS_OFFERED = 4
_ALLOWS_EVERYTHING = Rules(resplit_aces=True)


class BetChip(NamedTuple):
    """A chip that sets the bet to `amount`, in the colour of a `denomination`."""

    amount: Decimal
    label: str
    short_label: str
    denomination: int


@lru_cache(maxsize=64)
def bet_chips(rules: Rules) -> tuple[BetChip, ...]:
    """Give the smallest common bets that a table takes, with its limits if those are few."""
    amounts = [Decimal(it) for it in DENOMINATIONS[1:] if rules.min_bet <= it <= rules.max_bet]
    if len(amounts) < _CHIPS_OFFERED:
        amounts = sorted({rules.min_bet, *amounts, rules.max_bet})
    return tuple(
        BetChip(amount, format_money(amount), _short_label(amount), chip_stack(amount)[0])
        for amount in amounts[:_CHIPS_OFFERED]
    )


def _short_label(amount: Decimal) -> str:
    """Write an amount to fit a chip: `25`, `5K`, `2.5M`. One that cannot be is marked `≈`."""
    for size, letter in ((10**9, "B"), (10**6, "M"), (10**3, "K")):
        if amount >= size:
            rounded = round(amount / size, 1 if amount < 10 * size else 0)
            return f"{'' if rounded * size == amount else '≈'}{float(rounded):g}{letter}"
    return f"{float(amount):g}"


def likely_move(table: BlackjackView) -> str | None:
    """Guess the next move from the total alone, since the focus must not give the answer away."""
    low = table.active is not None and table.hands[table.active].total < 17
    wanted = ("bet", "rebuy", "decline", "hit" if low else "stand", "stand")
    return next((move for move in wanted if move in table.legal), None)


def moves_off(table: BlackjackView) -> str:
    """Say why the table or the bankroll denies a move that the cards themselves would allow."""
    if table.active is None or "stand" not in table.legal:
        return ""
    hand = table.hands[table.active]
    expected = hand_moves(_ALLOWS_EVERYTHING, hand.points, hands=2 if hand.from_split else 1)
    moves_by_reason: dict[str, list[str]] = {}
    for move in dict.fromkeys(("hit", *expected)):
        if move not in table.legal and move != "surrender":
            moves_by_reason.setdefault(table.refusals[move], []).append(move)
    reasons = " ".join(
        f"No {listed(moves, 'or')}: {reason[0].lower()}{reason[1:]}"
        for reason, moves in moves_by_reason.items()
    )
    # A table without surrender lacks it on every hand, so that is said only when there is room.
    return reasons or (table.refusals.get("surrender", "") if "surrender" in expected else "")
