"""Every sentence that a blackjack table says about a move, made from that move's records.

The solo game says "you". A shared table's transcript names each player.
"""

from collections.abc import Sequence

from webapp.rules.blackjack.records import (
    BlackjackRecord,
    CalledOff,
    CardDealt,
    DealerPeeked,
    HandBusted,
    HoleCardTurned,
    MoveMade,
    RoundCalledOff,
    SeatSettled,
    ShoeShuffled,
)
from webapp.rules.blackjack.state import TableState
from webapp.rules.text.money import format_money
from webapp.rules.text.sentences import listed

Records = Sequence[BlackjackRecord]

RAN_DRY = "The shoe ran dry, so the discards were shuffled."
PEEK_FOUND_NOTHING = "The dealer has no blackjack."
SHUFFLED = "The shoe is shuffled."
CALLED_OFF = {
    CalledOff.NO_BETS: "Everyone sits out, so nothing is dealt.",
    CalledOff.NO_CARDS: "The cards ran out, so the round is void and its stakes go back.",
    CalledOff.NEW_RULES: "Any bets go back, and everyone chooses again.",
}
_MOVES = {
    "bet": "{name} bets {amount}.",
    "sit_out": "{name} sits out.",
    "rebuy": "{name} rebuys, and has {amount} again.",
    "cut": "{name} sets a phrase for the next shoe.",
    "hit": "{name} hits.",
    "stand": "{name} stands.",
    "double": "{name} doubles.",
    "split": "{name} splits.",
    "surrender": "{name} surrenders.",
    "insure": "{name} takes {offer}.",
    "decline": "{name} declines {offer}.",
    "change_rules": "The rules are changed.",
}


def solo_events(records: Records) -> tuple[str, ...]:
    """Name each card that a move turned up, with the totals that they made."""
    return tuple(_card_sentences(records, None).values())


def shared_events(records: Records, table: TableState) -> tuple[str, ...]:
    """Tell all that a move did, in words that every seat and watcher may read."""
    cards = _card_sentences(records, table)
    told = [cards.get(index) or _sentence(record, table) for index, record in enumerate(records)]
    return tuple(filter(None, told))


def _card_sentences(records: Records, table: TableState | None) -> dict[int, str]:
    """Give a sentence for each hand that grew, by the index of that hand's last record.

    Players are named from the `table`, and with none they are "you".
    """
    hands: dict[tuple[int | None, int], dict[int, CardDealt | HoleCardTurned]] = {}
    for index, record in enumerate(records):
        if isinstance(record, CardDealt):
            hands.setdefault((record.seat, record.hand), {})[index] = record
        elif isinstance(record, HoleCardTurned):
            hands.setdefault((None, 0), {})[index] = record
    sentences = {max(hand): _hand_grew(list(hand.values()), table) for hand in hands.values()}
    return dict(sorted(sentences.items()))


def _hand_grew(records: list[CardDealt | HoleCardTurned], table: TableState | None) -> str:
    cards = listed([record.card.name for record in records if record.card])
    last = records[-1]
    if last.card is None:
        return f"Dealer shows {cards}."
    if isinstance(last, HoleCardTurned) or last.seat is None:
        who = "Dealer turns up"
    elif table:
        who = f"{_owner(last.seat, last.hand, last.from_split, table)} gets"
    else:
        who = f"Hand {last.hand + 1} gets" if last.from_split else "You get"
    return f"{who} {cards}, making {last.label}."


def _owner(seat: int, hand: int, from_split: bool, table: TableState) -> str:
    name = table.player(seat).name
    return f"{name}'s hand {hand + 1}" if from_split else name


def _sentence(record: BlackjackRecord, table: TableState) -> str:
    match record:
        case MoveMade():
            return _move_made(record, table)
        case ShoeShuffled(ran_dry=ran_dry):
            return RAN_DRY if ran_dry else SHUFFLED
        case DealerPeeked():
            return PEEK_FOUND_NOTHING
        case HandBusted(seat, hand, _, from_split):
            return f"{_owner(seat, hand, from_split, table)} busts."
        case SeatSettled():
            return _seat_settled(record, table)
        case RoundCalledOff(reason):
            return CALLED_OFF[reason]
        case _:
            return ""


def _move_made(made: MoveMade, table: TableState) -> str:
    box = table.round.box_of(made.seat) if table.round else None
    return _MOVES.get(made.move, "").format(
        name=table.player(made.seat).name if made.seat else "",
        amount=format_money(made.amount) if made.amount else "",
        offer="even money"
        if table.round and box and table.round.is_even_money(box)
        else "insurance",
    )


def _seat_settled(settled: SeatSettled, table: TableState) -> str:
    name, amount = table.player(settled.seat).name, format_money(abs(settled.net))
    box = table.round and table.round.box_of(settled.seat)
    total = ", insurance included" if box and box.insured and not settled.even_money else ""
    if not settled.net:
        return f"{name} breaks even{total}."
    return f"{name} {'wins' if settled.net > 0 else 'loses'} {amount}{total}."
