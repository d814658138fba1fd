"""The blackjack engine: each move takes a table and gives the next. The move must be legal."""

from decimal import Decimal
from typing import Any

from webapp.rules.blackjack.dealing import MoveInProgress
from webapp.rules.blackjack.legality import bet_refusal
from webapp.rules.blackjack.records import CalledOff
from webapp.rules.blackjack.state import LastMove, Seated, TableState
from webapp.rules.blackjack.table_rules import Rules
from webapp.rules.cards.deck import Shoe
from webapp.rules.errors import BadInput, IllegalMove, for_field, require
from webapp.rules.shuffling.commitments import DeckSource
from webapp.rules.shuffling.committed_deck import CommittedDeck
from webapp.rules.text.money import CENT, Amount, format_money, parse_money


def open_table(money: Amount, rules: Rules | None, shoe: Shoe | DeckSource | None) -> TableState:
    """Give a table with nobody at it, from the arguments of `Blackjack.start`."""
    if rules is not None:
        require(rules, "The rules", Rules)
    if shoe is not None:
        require(shoe, "The shoe", Shoe, DeckSource)
    with for_field("money"):
        bankroll = parse_money(money, step=CENT)
    if isinstance(shoe, Shoe):
        rules = rules or Rules(decks=shoe.decks or Rules.decks)
        if shoe.decks not in (None, rules.decks):
            raise BadInput(f"The rules say {rules.decks} decks, but the shoe has {shoe.decks}.")
        shoe = DeckSource(stacked=tuple(shoe), stacked_once=True)
    rules = rules or Rules()
    _check_minimum(rules, bankroll)
    return TableState(rules, bankroll, CommittedDeck(shoe or DeckSource(), rules.decks))


def play(table: TableState, seat: int, move: str, details: dict[str, Any]) -> TableState:
    """Make one of a seat's moves."""
    table = _begin(table, LastMove(move, seat))
    match move:
        case "bet":
            return _bet(table, table.player(seat), **details)
        case "sit_out":
            return _sit_out(table, table.player(seat), **details)
        case "rebuy":
            return _rebuy(table, table.player(seat), **details)
        case "cut":
            return _cut(table, seat, **details)
        case _:
            return _play_in_round(table, seat, move, **details)


def default_move(table: TableState, seat: int) -> str:
    """Give the move for a seat that is waited for and does not answer."""
    return next(move for move in ("sit_out", "decline", "stand") if not table.refusal(seat, move))


def join(table: TableState, seat: int, name: str) -> TableState:
    """Seat a player with the starting bankroll."""
    table = _begin(table, LastMove())
    if table.round and table.round.box_of(seat):
        if table.round.is_live:
            raise IllegalMove(f"Seat {seat} is free when its cards have been played.")
        others = tuple([box for box in table.round.boxes if box.seat != seat])
        table = table._replace(round=table.round._replace(boxes=others))
    players = [player for player in table.players if player.seat != seat]
    players.append(Seated(seat, name, table.starting_money))
    return table._replace(players=tuple(sorted(players, key=lambda player: player.seat)))


def leave(table: TableState, seat: int) -> TableState:
    """Free a seat. A bet that has no cards yet is taken back, and hands in play stand."""
    table = _begin(table, LastMove())._replace(cuts=table.cuts.with_phrase(seat, ""))
    if table.round and table.round.box_of(seat):
        table = _with_player(table, _without_stake(table.player(seat))._replace(has_left=True))
    else:
        table = table._replace(players=tuple([each for each in table.players if each.seat != seat]))
    if live := table.live_round:
        return (
            play(table, seat, default_move(table, seat), {}) if seat in live.deciding() else table
        )
    return _deal_once_all_chose(table) if any(not p.has_left for p in table.players) else table


def shuffle(table: TableState, /, phrase: str | None = None) -> TableState:
    """Take the next shoe, cut with `phrase` or else with the seats' phrases."""
    with for_field("phrase"):
        return _with_next_shoe(_begin(table, LastMove("shuffle")), phrase)


def change_rules(table: TableState, /, rules: Rules) -> TableState:
    """Take new rules and the next shoe. Bets made under the old rules go back."""
    require(rules, "The rules", Rules)
    _check_minimum(rules, table.starting_money)
    any_chose = any(player.next_stake is not None for player in table.players)
    last = LastMove("change_rules", called_off=CalledOff.NEW_RULES if any_chose else None)
    players = tuple(map(_without_stake, table.players))
    return _with_next_shoe(_begin(table, last)._replace(rules=rules, players=players))


def return_bets(table: TableState, /) -> TableState:
    """Give back every bet that has no cards yet."""
    return _begin(table, LastMove())._replace(players=tuple(map(_without_stake, table.players)))


def reset(table: TableState, /) -> TableState:
    """Clear the table, restore every bankroll and take the next shoe."""
    players = tuple([Seated(each.seat, each.name, table.starting_money) for each in table.players])
    return _with_next_shoe(table._replace(players=players, round=None, last=LastMove("reset")))


def _begin(table: TableState, last: LastMove) -> TableState:
    return table._replace(last=last, round=table.round and table.round.without_fresh_marks())


def _bet(table: TableState, player: Seated, /, amount: Amount = "") -> TableState:
    with for_field("amount"):
        bet = parse_money(amount)
        if reason := bet_refusal(bet, table.rules, player.money):
            raise IllegalMove(reason)
    player = player._replace(money=player.money - bet, last_bet=bet, next_stake=bet)
    return _deal_once_all_chose(_with_player(table, player))


def _sit_out(table: TableState, player: Seated, /) -> TableState:
    return _deal_once_all_chose(_with_player(table, player._replace(next_stake=Decimal(0))))


def _rebuy(table: TableState, player: Seated, /) -> TableState:
    if table.round and (box := table.round.box_of(player.seat)):
        table = table._replace(round=table.round.with_box(box._replace(cleared=True)))
    return _with_player(table, player._replace(money=table.starting_money))


def _cut(table: TableState, seat: int, /, phrase: str = "") -> TableState:
    with for_field("phrase"):
        return table._replace(cuts=table.cuts.with_phrase(seat, phrase))


def _play_in_round(table: TableState, seat: int, move: str, /) -> TableState:
    assert table.round is not None
    return MoveInProgress(table, table.round).play(seat, move)


def _deal_once_all_chose(table: TableState) -> TableState:
    if table.waiting_for():
        return table
    if not any(player.next_stake for player in table.players):
        last = table.last._replace(called_off=CalledOff.NO_BETS)
        return table._replace(players=tuple(map(_without_stake, table.players)), last=last)
    if table.shuffle_due:
        table = _with_next_shoe(table)._replace(last=table.last._replace(new_shoe=True))
    return MoveInProgress.deal(table)


def _with_next_shoe(table: TableState, phrase: str | None = None) -> TableState:
    phrase = table.cuts.next_phrase if phrase is None else phrase
    shoe = table.shoe.shuffled(phrase, decks=table.rules.decks)
    return table._replace(shoe=shoe, cuts=table.cuts.after_shuffle())


def _with_player(table: TableState, player: Seated) -> TableState:
    players = [player if old.seat == player.seat else old for old in table.players]
    return table._replace(players=tuple(players))


def _without_stake(player: Seated) -> Seated:
    return player._replace(money=player.money + (player.next_stake or 0), next_stake=None)


def _check_minimum(rules: Rules, bankroll: Decimal) -> None:
    if rules.min_bet > bankroll:
        raise BadInput(
            f"The minimum bet cannot be above the starting bankroll of {format_money(bankroll)}.",
            "min_bet",
        )
