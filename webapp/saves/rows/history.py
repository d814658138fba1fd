"""The series `history`, in the ledger only: a player's latest rounds of blackjack."""

from datetime import datetime
from typing import Any

from webapp.coach.progress.history import ROUNDS_KEPT, Decision, PastHand, PastRound
from webapp.rules.blackjack import BlackjackHand, Outcome
from webapp.rules.blackjack.table_rules import pack_rules, unpack_rules
from webapp.rules.cards.card import pack, unpack
from webapp.rules.text.money import from_cents, to_cents
from webapp.saves.slots import Series


def write_decision(decision: Decision) -> dict[str, Any]:
    """Give a decision as JSON values."""
    return decision._asdict() | {"cards": pack(decision.cards), "upcard": pack([decision.upcard])}


def read_decision(row: dict[str, Any]) -> Decision:
    """Undo `write_decision`."""
    (upcard,) = unpack(row["upcard"])
    cards, removed = unpack(row["cards"]), tuple(row["removed"])
    return Decision(**row)._replace(cards=cards, upcard=upcard, removed=removed)


def _write(past: PastRound) -> dict[str, Any]:
    return {
        "number": past.number,
        "played_at": past.played_at.isoformat(),
        "rules": pack_rules(past.rules),
        "bet_cents": to_cents(past.bet),
        "hands": [
            {"cards": pack(hand.cards), "outcome": outcome, "gain_cents": to_cents(gain)}
            for hand, outcome, gain in past.hands
        ],
        "dealer": pack(past.dealer.cards),
        "insurance_cents": None if past.insurance is None else to_cents(past.insurance),
        "even_money": past.even_money,
        "net_cents": to_cents(past.net),
        "bankroll_cents": to_cents(past.bankroll),
        "decisions": [write_decision(decision) for decision in past.decisions],
    }


def _read(row: dict[str, Any]) -> PastRound:
    hands = [
        PastHand(
            BlackjackHand(unpack(hand["cards"]), from_split=len(row["hands"]) > 1),
            Outcome(hand["outcome"]),
            from_cents(hand["gain_cents"]),
        )
        for hand in row["hands"]
    ]
    insurance = row["insurance_cents"]
    return PastRound(
        number=row["number"],
        played_at=datetime.fromisoformat(row["played_at"]),
        rules=unpack_rules(*row["rules"]),
        bet=from_cents(row["bet_cents"]),
        hands=tuple(hands),
        dealer=BlackjackHand(unpack(row["dealer"])),
        insurance=None if insurance is None else from_cents(insurance),
        even_money=row["even_money"],
        net=from_cents(row["net_cents"]),
        bankroll=from_cents(row["bankroll_cents"]),
        decisions=tuple([read_decision(decision) for decision in row["decisions"]]),
    )


HISTORY = Series("history", ROUNDS_KEPT, _write, _read)
