"""Writing and reading blackjack snapshots. A row is saved as a list, in the order of its fields.

Money is in cents.
"""

from decimal import Decimal
from typing import Any, NamedTuple

from webapp.rules.blackjack.hands import BlackjackHand, Ending, PlayerHand
from webapp.rules.blackjack.records import CalledOff
from webapp.rules.blackjack.round import Box, Round, RoundPhase
from webapp.rules.blackjack.state import (
    FIRST_BET,
    SEATLESS_MOVES,
    SOLO_NAME,
    SOLO_SEAT,
    LastMove,
    Seated,
    TableState,
)
from webapp.rules.blackjack.table_rules import Payout, pack_rules, unpack_rules
from webapp.rules.cards.card import pack, unpack
from webapp.rules.shuffling.commitments import DeckSource
from webapp.rules.shuffling.committed_deck import CommittedDeck
from webapp.rules.shuffling.cuts import Cuts
from webapp.rules.text.money import from_cents, to_cents

_BET_AFTER_SHUFFLE = "bet after shuffle"


class _SoloRow(NamedTuple):
    rules: list[Any]
    money: int
    starting_money: int
    shoe: list[Any]
    round: list[Any]
    last_move: str


class _SoloRoundRow(NamedTuple):
    bet: int
    pays: str
    hands: list[list[Any]]
    dealer: list[Any]
    phase: int
    active: int
    insured: int
    ran_dry: int
    # These two are written only if either is set.
    cleared: int = 0
    dry_shoe_skipped: int = 0


class _SharedRow(NamedTuple):
    rules: list[Any]
    starting_money: int
    shoe: list[Any]
    players: list[list[Any]]
    round: list[Any]
    last_move: list[Any]
    cuts: list[Any]
    rounds: int


def write_solo(table: TableState) -> list[Any]:
    """Write a solo game."""
    row = _SoloRow(
        rules=pack_rules(table.rules),
        money=to_cents(table.player(SOLO_SEAT).money),
        starting_money=to_cents(table.starting_money),
        shoe=table.shoe.snapshot(),
        round=_write_solo_round(table.round) if table.round else [],
        last_move=_BET_AFTER_SHUFFLE if table.last.new_shoe else table.last.move,
    )
    return list(row)


def read_solo(snapshot: list[Any], source: DeckSource) -> TableState:
    """Undo `write_solo`."""
    row = _SoloRow(*snapshot)
    new_shoe = row.last_move == _BET_AFTER_SHUFFLE
    move = "bet" if new_shoe else row.last_move
    dealt = _read_solo_round(_SoloRoundRow(*row.round), move) if row.round else None
    last_bet = dealt.boxes[0].bet if dealt else FIRST_BET
    return TableState(
        rules=unpack_rules(*row.rules),
        starting_money=from_cents(row.starting_money),
        shoe=CommittedDeck.restore(row.shoe, source),
        players=(Seated(SOLO_SEAT, SOLO_NAME, from_cents(row.money), last_bet),),
        round=dealt,
        last=LastMove(move, None if move in ("", *SEATLESS_MOVES) else SOLO_SEAT, new_shoe),
    )


def write_shared(table: TableState, rounds: int) -> list[Any]:
    """Write a shared game."""
    row = _SharedRow(
        rules=pack_rules(table.rules),
        starting_money=to_cents(table.starting_money),
        shoe=table.shoe.snapshot(),
        players=[_write_player(player) for player in table.players],
        round=_write_round(table.round) if table.round else [],
        last_move=list(table.last),
        cuts=table.cuts.snapshot(),
        rounds=rounds,
    )
    return list(row)


def read_shared(snapshot: list[Any], source: DeckSource) -> tuple[TableState, int]:
    """Undo `write_shared`."""
    row = _SharedRow(*snapshot)
    last = LastMove(*row.last_move)
    table = TableState(
        rules=unpack_rules(*row.rules),
        starting_money=from_cents(row.starting_money),
        shoe=CommittedDeck.restore(row.shoe, source),
        players=tuple([_read_player(player) for player in row.players]),
        round=_read_round(row.round) if row.round else None,
        last=last._replace(called_off=CalledOff(last.called_off) if last.called_off else None),
        cuts=Cuts.restore(row.cuts),
    )
    return table, row.rounds


def _write_solo_round(dealt: Round) -> list[Any]:
    (box,) = dealt.boxes
    row = _SoloRoundRow(
        bet=to_cents(box.bet),
        pays=dealt.pays,
        hands=_write_hands(box),
        dealer=_write_dealer(dealt.dealer),
        phase=dealt.phase.value,
        active=box.active,
        insured=int(box.insured),
        ran_dry=int(dealt.ran_dry),
        cleared=int(box.cleared),
        dry_shoe_skipped=dealt.dry_shoe_skipped,
    )
    return list(row if row.cleared or row.dry_shoe_skipped else row[:-2])


def _read_solo_round(row: _SoloRoundRow, last_move: str) -> Round:
    bet, phase = from_cents(row.bet), RoundPhase(row.phase)
    box = Box(
        seat=SOLO_SEAT,
        bet=bet,
        hands=_read_hands(row.hands, bet),
        active=row.active,
        asked=phase is RoundPhase.INSURANCE,
        insured=bool(row.insured),
        cleared=bool(row.cleared) or last_move == "rebuy",
    )
    dealer = _read_dealer(row.dealer)
    return Round(
        Payout(row.pays), (box,), dealer, phase, 0, bool(row.ran_dry), row.dry_shoe_skipped
    )


def _write_player(player: Seated) -> list[Any]:
    stake = None if player.next_stake is None else to_cents(player.next_stake)
    money, last_bet = to_cents(player.money), to_cents(player.last_bet)
    return [player.seat, player.name, money, last_bet, stake, player.has_left]


def _read_player(row: list[Any]) -> Seated:
    seat, name, money, last_bet, stake, has_left = row
    next_stake = None if stake is None else from_cents(stake)
    return Seated(seat, name, from_cents(money), from_cents(last_bet), next_stake, has_left)


def _write_round(dealt: Round) -> list[Any]:
    boxes, dealer = [_write_box(box) for box in dealt.boxes], _write_dealer(dealt.dealer)
    progress = [dealt.phase.value, dealt.turn, dealt.ran_dry, dealt.dry_shoe_skipped]
    return [dealt.pays, boxes, dealer, *progress]


def _read_round(row: list[Any]) -> Round:
    pays, packed, dealer, phase, turn, ran_dry, skipped = row
    boxes = tuple([_read_box(box) for box in packed])
    return Round(
        Payout(pays), boxes, _read_dealer(dealer), RoundPhase(phase), turn, ran_dry, skipped
    )


def _write_box(box: Box) -> list[Any]:
    hands = _write_hands(box)
    return [box.seat, to_cents(box.bet), hands, box.active, box.asked, box.insured, box.cleared]


def _read_box(row: list[Any]) -> Box:
    seat, cents, hands, active, asked, insured, cleared = row
    bet = from_cents(cents)
    return Box(seat, bet, _read_hands(hands, bet), active, asked, insured, cleared)


def _write_hands(box: Box) -> list[list[Any]]:
    return [[pack(hand.cards), hand.fresh, hand.ending] for hand in box.hands]


def _read_hands(rows: list[list[Any]], bet: Decimal) -> tuple[PlayerHand, ...]:
    hands = []
    for cards, fresh, ending in rows:
        stake = 2 * bet if ending == Ending.DOUBLED else bet
        hands.append(PlayerHand(unpack(cards), fresh, len(rows) > 1, stake, Ending(ending)))
    return tuple(hands)


def _write_dealer(dealer: BlackjackHand) -> list[Any]:
    return [pack(dealer.cards), dealer.fresh]


def _read_dealer(row: list[Any]) -> BlackjackHand:
    cards, fresh = row
    return BlackjackHand(unpack(cards), fresh)
