"""Building the views of a table, which leave out the hole card and the order of the shoe."""

from collections.abc import Mapping
from decimal import Decimal
from typing import Any

from webapp.rules.blackjack import messages, status
from webapp.rules.blackjack.hands import POINTS_BY_RANK
from webapp.rules.blackjack.recording import latest_records
from webapp.rules.blackjack.state import SOLO_SEAT, Seated, TableState
from webapp.rules.blackjack.view import BlackjackSeat, BlackjackView, SharedBlackjackView, tally
from webapp.rules.text.money import BET_STEP

Refusals = Mapping[str, str | None]
"""Each of a game's moves, with the reason that the viewer may not make it, or None."""


def solo_view(table: TableState, refusals: Refusals) -> BlackjackView:
    """Give what the solo player may know."""
    records = latest_records(table)
    common: dict[str, Any] = _table_fields(table, refusals) | {
        "records": records,
        "status": status.solo_status(table, records),
        "events": messages.solo_events(records),
    }
    if table.round and table.round.boxes[0].cleared:
        common["dealer"] = None
    return _own_view(table, table.player(SOLO_SEAT), common)


def shared_view(table: TableState, seat: int | None, refusals: Refusals) -> SharedBlackjackView:
    """Give what a seat may know, or with None what a watcher may."""
    records, waiting_for = latest_records(table), table.waiting_for()
    common: dict[str, Any] = _table_fields(table, refusals) | {
        "records": records,
        "status": status.shared_status(table, records, seat),
        "events": messages.shared_events(records, table),
    }
    seats = [
        BlackjackSeat(
            number=player.seat,
            name=player.name,
            money=player.money,
            next_stake=player.next_stake,
            waited_for=player.seat in waiting_for,
            has_left=player.has_left,
            **_box_fields(table, player.seat),
        )
        for player in table.players
    ]
    you = None if seat is None else _own_view(table, table.player(seat), common)
    return SharedBlackjackView(tuple(seats), you, waiting_for, table.cuts, **common)


def _own_view(table: TableState, player: Seated, common: dict[str, Any]) -> BlackjackView:
    return BlackjackView(
        money=player.money,
        next_bet=_next_bet(table, player),
        **common,
        **_box_fields(table, player.seat),
    )


def _next_bet(table: TableState, player: Seated) -> Decimal:
    wanted = min(player.last_bet, player.money - player.money % BET_STEP)
    return max(table.rules.min_bet, min(wanted, table.rules.max_bet))


def _table_fields(table: TableState, refusals: Refusals) -> dict[str, Any]:
    live, seen = table.live_round, list(tally(table.shoe.gone()))
    if live:
        seen[POINTS_BY_RANK[live.dealer.cards[1].rank] - 1] -= 1
    return {
        "rules": table.rules,
        "starting_money": table.starting_money,
        "dealer": table.round and table.round.shown_dealer(),
        "in_round": live is not None,
        "legal": tuple([move for move, reason in refusals.items() if not reason]),
        "refusals": {move: reason for move, reason in refusals.items() if reason},
        "seen": tuple(seen),
        "cards_left": table.shoe.left,
        "shoe_size": table.shoe.size,
        "shuffle_due": table.shuffle_due,
        "cut_lost": table.cut_lost,
        # The hole card came from the shoe that ran dry, so its seed must wait.
        "fairness": table.shoe.fairness(reveal=not (live and live.ran_dry)),
    }


def _box_fields(table: TableState, seat: int) -> dict[str, Any]:
    dealt = table.round
    if dealt is None or (box := dealt.box_of(seat)) is None or box.cleared:
        return {}
    even_money = dealt.is_even_money(box)
    shown = {
        "bet": box.bet,
        "hands": box.hands,
        "insurance": box.insurance,
        "even_money": even_money,
        "took_even_money": even_money and box.insured,
    }
    if dealt.is_live:
        return shown | {"active": box.active if seat in dealt.deciding() else None}
    results, insurance_gain, net = dealt.winnings(box)
    insured = insurance_gain if box.insured else None
    return shown | {"results": results, "net": net, "insurance_gain": insured}
