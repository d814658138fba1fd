"""The cookie stays under 2,500 bytes, however long and however oddly someone plays."""

import random
from dataclasses import replace
from decimal import Decimal

import pytest

from tests.tables import after, coached
from webapp.coach.table.aids import Aids
from webapp.coach.table.feedback import SPLIT_LIMITED, Feedback
from webapp.coach.table.state import CoachedTable
from webapp.pages.gofish import GoFishPage
from webapp.pages.hand import HandPage
from webapp.pages.hilo import HiLoPage
from webapp.rules import DeckSource
from webapp.rules.blackjack import CountingSystem, Rules
from webapp.rules.cards.card import NEW_DECK
from webapp.rules.hilo import HiLo
from webapp.rules.shuffling.committed_deck import CommittedDeck
from webapp.rules.sorted_hands import SortedHands
from webapp.saves.rows.table import TABLE
from webapp.saves.store import store

MANY = 9_999_999
"""Moves: one every three seconds for a year."""
SOURCE = DeckSource()


class LargestGoFish:
    """tests/rules/gofish shows that no game passes 500 bytes. Noise compresses least."""

    def snapshot(self):
        return [random.Random(1).randbytes(248).hex()]


def largest_table():
    """Give a table with every part at its largest at once, which no real game can reach."""
    rules = "decks=8 double_on=10-11 penetration=0.8999 min_bet=999999999.5 max_bet=999999999.5"
    game = coached("2C 2D 2H 2S" + " 2C" * 3 + " AC" * 80, rules=rules, money=10**9).table.game
    game = after(
        replace(game, money=Decimal(10**13)), "bet split split split", bet=game.rules.min_bet
    )
    longest = replace(game.player_hands[0], cards=NEW_DECK[:21])
    dealt = game._table.round
    dealt = dealt.with_box(dealt.boxes[0]._replace(hands=(longest,) * 4))._replace(dealer=longest)
    # Quotes take two bytes each. Only a shoe that ran dry withholds cards, and it has no phrase.
    deck = CommittedDeck(SOURCE, 8, MANY, '"' * 64, 415, (), ('"' * 64, 8))
    last = game._table.last._replace(move="bet", new_shoe=True)
    return CoachedTable(
        replace(game, _table=game._table._replace(round=dealt, shoe=deck, last=last)),
        Aids(True, True, True, True, CountingSystem.HI_OPT_II),
        MANY,
        feedback=Feedback("surrender", "surrender", "surrender", 1999999999.1234, SPLIT_LIMITED),
        said_count=-998.125,
    )


def cookie_bytes(app, table):
    deck = CommittedDeck(SOURCE, 1, MANY, "", 51, NEW_DECK[:1], ("", 1))
    games = [
        (TABLE, table),
        (GoFishPage.slot, LargestGoFish()),
        (
            HiLoPage.slot,
            HiLo.restore([deck.snapshot(), "ab", "higher", 5, MANY, 0, 0, "options"], SOURCE),
        ),
        (HandPage.slot, SortedHands(SOURCE, 52, "alternating", "fisher-yates", MANY, MANY, MANY)),
    ]

    @app.get("/fill/<int:number>")
    def fill(number):
        slot, game = games[number]
        assert store().commit([slot.change(game)._replace(step=MANY)])
        return ""

    client = app.test_client()
    client.get("/hilo")
    return max(len(client.get(f"/fill/{number}").headers["Set-Cookie"]) for number in range(4))


def test_the_cookie_fits_with_every_game_at_its_largest(make_app):
    assert 2000 < cookie_bytes(make_app(), largest_table()) < 2500


@pytest.mark.slow
def test_the_cookie_fits_after_ten_thousand_rounds(make_app):
    rng, table = random.Random(1), CoachedTable.start(DeckSource(b"root"), 1000, Rules())
    table, rounds = table.apply("save", rules=Rules(), aids=Aids(show_feedback=False)), 0
    while rounds < 10_000:
        legal = table.game.legal_moves()
        wanted = ("rebuy", "bet", "decline", rng.choice(("split", "double", "stand")), "stand")
        move = next(move for move in wanted if move in legal)
        table, rounds = after(table, move, bet=1), rounds + (move == "bet")
    assert cookie_bytes(make_app(), table) < 2200
