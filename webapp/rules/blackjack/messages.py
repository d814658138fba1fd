"""What just happened at the blackjack table, in sentences."""

from decimal import Decimal

from webapp.rules.blackjack.hands import BlackjackHand, Ending
from webapp.rules.blackjack.legality import INSURANCE_MOVES
from webapp.rules.blackjack.round import Phase, Round
from webapp.rules.blackjack.table_rules import Rules
from webapp.rules.text.money import format_money
from webapp.rules.text.sentences import listed


def status(last: str, table: Round | None, money: Decimal, rules: Rules) -> str:
    """Sum up the table after the move `last`: the result, or the decision to be made."""
    if table and table.phase is not Phase.SETTLED:
        told = _decision(last, table, rules.dealer_peeks)
    elif table and last not in _NOTICES:
        told = _result(table)
    else:
        told = _NOTICES.get(last, "Place your bet.").format(money=format_money(money))
    if last == "bet after shuffle":
        told += " This is a new shoe."
    if table and table.ran_dry and last not in _NOTICES:
        told += " The shoe ran dry, so the discards were shuffled."
    broke = money < rules.min_bet and (table is None or table.phase is Phase.SETTLED)
    return f"{told} Your bankroll is under the minimum bet." if broke else told


def events(last: str, table: Round | None) -> tuple[str, ...]:
    """Name each card that the move `last` turned up, with the totals that they made."""
    if table is None or last in _NOTICES:
        return ()
    told = []
    for number, hand in enumerate(table.hands, 1):
        if hand.fresh:
            who = f"Hand {number} gets" if hand.from_split else "You get"
            told.append(f"{who} {_names(hand)}, making {hand.label}.")
    dealer = table.shown_dealer()
    if dealer.fresh and table.phase is Phase.SETTLED:
        told.append(f"Dealer turns up {_names(dealer)}, making {dealer.label}.")
    elif dealer.fresh:
        told.append(f"Dealer shows {_names(dealer)}.")
    return tuple(told)


_NOTICES = {
    "rebuy": "Your bankroll is back at {money}. Place your bet.",
    "reset": "A fresh start with {money}. Place your bet.",
    "shuffle": "The shoe is shuffled.",
    "change_rules": "The rules are changed and the shoe is shuffled.",
}


def _names(hand: BlackjackHand) -> str:
    return listed(card.name for card in hand.cards[-hand.fresh :])


def _decision(last: str, table: Round, peeks: bool) -> str:
    upcard = table.dealer.cards[0].rank.label
    who = (
        f"Hand {table.active + 1} of {len(table.hands)} has"
        if table.hand.from_split
        else "You have"
    )
    told = f"{who} {table.hand.label} against the dealer's {upcard}."
    if table.phase is Phase.INSURANCE:
        cost = format_money(table.bet / 2)
        return f"{told} {'Even money?' if table.is_even_money else f'Insurance for {cost}?'}"
    if last == "hit" and table.active and table.hands[table.active - 1].fresh:
        previous = table.hands[table.active - 1]
        if previous.is_bust:
            return f"Hand {table.active} busts. {told}"
    return f"{told} The dealer has no blackjack." if peeks and last in INSURANCE_MOVES else told


def _result(table: Round) -> str:
    net = table.net()
    if table.insured and table.is_even_money:
        return f"Even money. You win {format_money(net)}."
    told = [_showdown(table)]
    if table.insured:
        gain = table.insurance_gain()
        told.append(f"Insurance {'pays' if gain > 0 else 'loses'} {format_money(abs(gain))}.")
    if net:
        told.append(f"You {'win' if net > 0 else 'lose'} {format_money(abs(net))}.")
    else:
        told.append("You break even." if table.insured or len(table.hands) > 1 else "It is a push.")
    return " ".join(told)


def _showdown(table: Round) -> str:
    hand, dealer = table.hands[0], table.dealer
    if hand.is_blackjack:
        return "You and the dealer both have blackjack." if dealer.is_blackjack else "Blackjack!"
    if hand.ending is Ending.SURRENDERED:
        return "You surrender."
    if not table.dealer_must_play:
        return "Every hand busts." if hand.from_split else f"You bust with {hand.total}."
    if dealer.is_blackjack:
        return "Dealer has blackjack."
    if dealer.is_bust:
        return f"Dealer busts with {dealer.total}."
    return f"Dealer has {dealer.total}{'' if hand.from_split else f' to your {hand.total}'}."
