"""The status line: one reader's summary of the table, with a result or the decision to make."""

from collections.abc import Collection, Iterator

from webapp.rules.blackjack import messages
from webapp.rules.blackjack.hands import BlackjackHand, Ending
from webapp.rules.blackjack.legality import INSURANCE_MOVES
from webapp.rules.blackjack.messages import Records
from webapp.rules.blackjack.records import CalledOff, DealerPeeked, HandBusted, ShoeShuffled
from webapp.rules.blackjack.round import Box, Round, RoundPhase
from webapp.rules.blackjack.state import SOLO_SEAT, Seated, TableState
from webapp.rules.text.money import format_money
from webapp.rules.text.sentences import listed_briefly

_PLACE_BET = "Place your bet."
_BROKE = "Your bankroll is under the minimum bet."
_NOTICES = {
    "rebuy": f"Your bankroll is back at {{money}}. {_PLACE_BET}",
    "reset": f"A fresh start with {{money}}. {_PLACE_BET}",
    "shuffle": messages.SHUFFLED,
    "change_rules": "The rules are changed and the shoe is shuffled.",
}


def solo_status(table: TableState, records: Records) -> str:
    """Sum up the solo table after its latest move."""
    dealt, last, money = table.round, table.last, table.player(SOLO_SEAT).money
    if dealt is None or last.move in _NOTICES:
        told = [_NOTICES.get(last.move, _PLACE_BET).format(money=format_money(money))]
    else:
        (box,) = dealt.boxes
        told = list(_busts(box, records))
        told += _decision(table, dealt, box, records) if dealt.is_live else _result(dealt, box)
        if last.new_shoe:
            told.append("This is a new shoe.")
        if dealt.ran_dry:
            told.append(messages.RAN_DRY)
    if table.cut_lost and any(isinstance(record, ShoeShuffled) for record in records):
        told.append("The new shoe is not cut with your phrase.")
    if money < table.rules.min_bet and not table.live_round:
        told.append(_BROKE)
    return " ".join(told)


def shared_status(
    table: TableState, records: Records, seat: int | None, unnamed: Collection[int] = ()
) -> str:
    """Sum up a shared table for a seat, or with None for a watcher.

    The `unnamed` seats are left out of those that it says are waited for.
    """
    names = [table.player(number).name for number in table.waiting_for() if number not in unnamed]
    if live := table.live_round:
        return " ".join(_during_round(table, live, records, seat, names))
    reader = None if seat is None else table.player(seat)
    told = []
    if table.last.called_off:
        told.append(messages.CALLED_OFF[table.last.called_off])
    elif table.round and (reader is None or reader.next_stake is None):
        told += _last_round(table.round, seat)
    return " ".join([*told, *_before_round(table, reader, names)])


def _during_round(
    table: TableState, live: Round, records: Records, seat: int | None, waited_for: list[str]
) -> Iterator[str]:
    box = live.box_of(seat)
    if box:
        yield from _busts(box, records)
    if box and seat in live.deciding():
        yield from _decision(table, live, box, records)
    else:
        if box and not box.needs_dealer:
            yield _own_ending(box)
        elif seat and not box:
            yield "You play from the next round."
        action = "play" if live.phase is RoundPhase.PLAYING else "decide on insurance"
        yield _waiting(waited_for, action)
    if live.ran_dry:
        yield messages.RAN_DRY


def _last_round(ended: Round, seat: int | None) -> Iterator[str]:
    box = ended.box_of(seat)
    if ended.phase is RoundPhase.VOID:
        yield messages.CALLED_OFF[CalledOff.NO_CARDS]
    elif box is None:
        yield f"{_dealer_has(ended.dealer)}."
    elif not box.cleared:
        yield from _result(ended, box)


def _before_round(table: TableState, reader: Seated | None, waited_for: list[str]) -> Iterator[str]:
    if reader and reader.next_stake is None:
        yield _BROKE if reader.money < table.rules.min_bet else _PLACE_BET
        return
    if reader:
        stake = reader.next_stake
        yield f"You bet {format_money(stake)}." if stake else "You sit this round out."
    yield _waiting(waited_for, "bet") if waited_for else "Nobody is seated."


def _waiting(names: list[str], action: str) -> str:
    return f"Waiting for {listed_briefly(names)} to {action}."


def _busts(box: Box, records: Records) -> Iterator[str]:
    """Name a split hand that has just bust, unless all have, which `_own_ending` says."""
    for record in records:
        if isinstance(record, HandBusted) and record.seat == box.seat and box.needs_dealer:
            yield f"Hand {record.hand + 1} busts."


def _decision(table: TableState, live: Round, box: Box, records: Records) -> Iterator[str]:
    who = f"Hand {box.active + 1} of {len(box.hands)} has" if box.hand.from_split else "You have"
    yield f"{who} {box.hand.label} against the dealer's {live.dealer.cards[0].rank.label}."
    if box.asked:
        cost = format_money(box.insurance_cost)
        yield "Even money?" if live.is_even_money(box) else f"Insurance for {cost}?"
    elif table.last.move in INSURANCE_MOVES and DealerPeeked() in records:
        yield messages.PEEK_FOUND_NOTHING


def _result(ended: Round, box: Box) -> Iterator[str]:
    _, insurance, net = ended.winnings(box)
    if box.insured and ended.is_even_money(box):
        yield f"Even money. You win {format_money(net)}."
        return
    yield _showdown(ended.dealer, box)
    if box.insured:
        yield f"Insurance {'pays' if insurance > 0 else 'loses'} {format_money(abs(insurance))}."
    if net:
        in_all = " in all" if box.insured else ""
        yield f"You {'win' if net > 0 else 'lose'} {format_money(abs(net))}{in_all}."
    else:
        yield "You break even." if box.insured or len(box.hands) > 1 else "It is a push."


def _showdown(dealer: BlackjackHand, box: Box) -> str:
    hand = box.hands[0]
    if hand.is_blackjack and dealer.is_blackjack:
        return "You and the dealer both have blackjack."
    if not box.needs_dealer:
        return _own_ending(box)
    compared = not (dealer.is_blackjack or dealer.is_bust or hand.from_split)
    return f"{_dealer_has(dealer)}{f' to your {hand.total}' if compared else ''}."


def _own_ending(box: Box) -> str:
    """Say how a box ended that leaves the dealer nothing to beat."""
    hand = box.hands[0]
    if hand.is_blackjack:
        return "Blackjack!"
    if hand.ending is Ending.SURRENDERED:
        return "You surrender."
    return "Every hand busts." if hand.from_split else f"You bust with {hand.total}."


def _dealer_has(dealer: BlackjackHand) -> str:
    if dealer.is_blackjack:
        return "Dealer has blackjack"
    return f"Dealer {'busts with' if dealer.is_bust else 'has'} {dealer.total}"
