"""The records of the latest move, read off the table.

Cards always come in the same order, and each hand marks those that are fresh. So a save needs
no list of records, and a restored game reports just what the saved one did.
"""

from collections.abc import Iterator
from dataclasses import replace

from webapp.rules.blackjack.hands import BlackjackHand
from webapp.rules.blackjack.legality import INSURANCE_MOVES
from webapp.rules.blackjack.records import (
    BlackjackRecord,
    CalledOff,
    CardDealt,
    DealerPeeked,
    HandBusted,
    HandSettled,
    HoleCardTurned,
    InsuranceSettled,
    MoveMade,
    RoundCalledOff,
    SeatSettled,
    ShoeShuffled,
)
from webapp.rules.blackjack.round import Round, RoundPhase
from webapp.rules.blackjack.settlement import may_have_blackjack
from webapp.rules.blackjack.state import SEATLESS_MOVES, TableState

_HOLE = 1


def latest_records(table: TableState) -> tuple[BlackjackRecord, ...]:
    """Give what the latest move did, in order."""
    last = table.last
    records: list[BlackjackRecord] = [_move_made(table)] if last.move else []
    if last.new_shoe or last.move in SEATLESS_MOVES:
        records.append(ShoeShuffled(table.shoe.number))
    if table.round:
        records += _Recorder(table, table.round).records()
    if last.called_off:
        records.append(RoundCalledOff(last.called_off))
    return tuple(records)


def _move_made(table: TableState) -> MoveMade:
    move, seat = table.last.move, table.last.seat
    if move == "bet" and seat is not None:
        return MoveMade(seat, move, table.player(seat).last_bet)
    return MoveMade(seat, move, table.starting_money if move in ("rebuy", "reset") else None)


class _Recorder:
    """Walks a round's fresh cards in the order dealt, and finds each one's place in the shoe."""

    def __init__(self, table: TableState, dealt: Round) -> None:
        self.table, self.round = table, dealt
        fresh = sum([hand.fresh for box in dealt.boxes for hand in box.hands]) + dealt.dealer.fresh
        # A hole card that is turned now counts as fresh, but left the shoe earlier.
        drawn = fresh - (dealt.just_ended and not dealt.just_dealt)
        # This is negative while the cards come from a shoe that then ran dry.
        self.position = table.shoe.position - drawn

    def records(self) -> Iterator[BlackjackRecord]:
        dealt = self.round
        if dealt.just_dealt:
            yield from self._opening()
        if self._peeked():
            yield DealerPeeked()
        if not dealt.just_dealt:
            yield from self._players_draws()
        if dealt.just_ended:
            yield HoleCardTurned(dealt.dealer.cards[_HOLE], _label(dealt.dealer, _HOLE))
            for index in range(_HOLE + 1, len(dealt.dealer.cards)):
                yield from self._card(None, 0, dealt.dealer, index)
            yield from self._results()

    def _opening(self) -> Iterator[BlackjackRecord]:
        for index in range(2):
            for box in self.round.boxes:
                yield from self._card(box.seat, 0, box.hands[0], index)
            yield from self._card(None, 0, self.round.dealer, index)

    def _peeked(self) -> bool:
        return (
            self.round.phase is RoundPhase.PLAYING
            and (self.round.just_dealt or self.table.last.move in INSURANCE_MOVES)
            and self.table.rules.dealer_peeks
            and may_have_blackjack(self.round.dealer.points[0])
        )

    def _players_draws(self) -> Iterator[BlackjackRecord]:
        for box in self.round.boxes:
            for number, hand in enumerate(box.hands):
                for index in range(len(hand.cards) - hand.fresh, len(hand.cards)):
                    yield from self._card(box.seat, number, hand, index)
                if hand.fresh and hand.is_bust:
                    yield HandBusted(box.seat, number, hand.total, hand.from_split)

    def _card(
        self, seat: int | None, number: int, hand: BlackjackHand, index: int
    ) -> Iterator[BlackjackRecord]:
        shoe, position = self.table.shoe, self.position
        self.position += 1
        if position < 0:
            shoe = replace(shoe, number=shoe.number - 1)
            position += shoe.size - self.round.dry_shoe_skipped
        elif position == 0 and self.round.ran_dry:
            yield ShoeShuffled(shoe.number, ran_dry=True)
        if seat is None and index == _HOLE:
            yield CardDealt(None, number, None, "", shoe.number, position)
        else:
            card, label = hand.cards[index], _label(hand, index)
            yield CardDealt(seat, number, card, label, shoe.number, position, hand.from_split)

    def _results(self) -> Iterator[BlackjackRecord]:
        if self.round.phase is RoundPhase.VOID:
            yield RoundCalledOff(CalledOff.NO_CARDS)
            return
        for box in self.round.boxes:
            winnings = self.round.winnings(box)
            for number, (outcome, gain) in enumerate(winnings.hands):
                yield HandSettled(box.seat, number, outcome, gain)
            if box.insured:
                yield InsuranceSettled(box.seat, winnings.insurance)
            yield SeatSettled(box.seat, winnings.net, box.insured and self.round.is_even_money(box))


def _label(hand: BlackjackHand, last: int) -> str:
    return BlackjackHand(hand.cards[: last + 1], from_split=hand.from_split).label
