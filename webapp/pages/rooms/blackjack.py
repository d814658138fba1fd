"""What a shared blackjack table draws besides the view."""

from typing import Any

from webapp.pages.blackjack.controls import likely_move, moves_off
from webapp.pages.blackjack.felt import shown_hands
from webapp.rules.blackjack import SharedBlackjackView
from webapp.rules.blackjack.view import BlackjackSeat
from webapp.rules.text.money import format_money


def blackjack_context(table: SharedBlackjackView) -> dict[str, Any]:
    """Give each seat's hands and what it is doing, and the viewer's likely move."""
    return {
        "hands": {seat.number: shown_hands(seat) for seat in table.seats},
        "activities": {seat.number: _activity(seat, table) for seat in table.seats},
        "likely": likely_move(table.you) if table.you else None,
        "moves_off": moves_off(table.you) if table.you else "",
    }


def _activity(seat: BlackjackSeat, table: SharedBlackjackView) -> str:
    if seat.has_left:
        return "has left"
    if not table.in_round:
        if seat.next_stake is None:
            return "to bet"
        return f"bets {format_money(seat.next_stake)}" if seat.next_stake else "sits out"
    if seat.waited_for:
        return "to act"
    if seat.insurance:
        return "insured"
    return "" if seat.hands else "sits out"
