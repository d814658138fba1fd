"""Blackjack tables in the game's own notation: the cards in the order dealt, then the moves."""

from itertools import count

from webapp.coach.table.aids import Aids
from webapp.coach.table.seat import Seat
from webapp.rules import DeckSource, Shoe
from webapp.rules.blackjack import Blackjack, Rules
from webapp.rules.cards.card import parse_cards


def rules_of(text):
    return Rules(**dict(pair.split("=") for pair in text.split()))


def seated(cards, rules="", money=100):
    return Blackjack.start(money, rules_of(rules), Shoe.stacked(cards))


def after(game, moves, bet=10):
    for move in moves.split():
        game = game.apply(move, **({"amount": bet} if move == "bet" else {}))
    return game


def played(cards, moves="", rules="", money=100, bet=10):
    return after(seated(cards, rules, money), f"bet {moves}", bet)


def coached(cards="", moves="", rules="", money=100, **aids):
    rules = rules_of(rules)
    seat = Seat.start(DeckSource(b"root", stacked=parse_cards(cards)), money, rules)
    return after(seat.apply("save", rules=rules, aids=Aids(**aids)), moves)


def about_to_run_dry():
    """Give a real one-deck game whose next hit finds the shoe empty, and does not end the hand."""
    for root in count():
        game = Blackjack.start(1000, rules_of("decks=1 penetration=0.9"), DeckSource(b"%d" % root))
        while not game.view().fairness.retired and game.view().fairness.commitment:
            legal = game.legal_moves()
            if "hit" in legal and not game.view().cards_left and game.hit().in_round:
                return game
            game = after(game, next(move for move in ("bet", "decline", "hit") if move in legal))
            if "ran dry" in game.view().status:
                break
    raise AssertionError
