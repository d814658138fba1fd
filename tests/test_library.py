"""The library in an outside programmer's hands: likely guesses work, and misuse is named."""

import re

import numpy as np
import pytest

from tests.tables import played
from webapp.odds import action_values, house_edge, strategy_chart
from webapp.rules import (
    BadInput,
    Card,
    Deck,
    DeckSource,
    GradeBook,
    Hand,
    Histogram,
    Rank,
    Table,
    commitment,
    deck_order,
)
from webapp.rules.blackjack import Blackjack, CountingSystem, Rules
from webapp.rules.hilo import HiLo

ACE = Card.parse("AS")


def test_ranks_compare_with_aces_high():
    assert "".join(sorted(map(Rank, "AT2KQ9J"))) == "29TJQKA"
    assert Rank.ACE > Rank.KING >= Rank.KING > Rank.TEN
    assert Rank.TEN < Rank.JACK <= Rank.JACK <= Rank.ACE


def test_cards_may_be_given_as_text_to_a_hand_and_a_source():
    assert repr(Hand("9H 4C AH 2H")) == "Hand('2♥ 9♥ A♥ 4♣', order='dealt')"
    assert HiLo.start(DeckSource(stacked="AS KH")).apply("first").view().first == ACE


def test_a_grade_book_shows_its_grades_at_the_prompt():
    assert repr(GradeBook({"hard": 90})) == "GradeBook({'hard': 90.0})"


def test_a_histogram_takes_numpys_integers():
    counts = Histogram(np.int64(1), np.int64(3))
    counts.add(np.int64(2), np.int64(3))
    assert counts.graph() == "1:\n2: ***\n3:"


def test_a_games_hands_are_collections_of_cards_that_the_odds_can_read():
    game = played("8S TH 8D 7C")
    hand, dealer = game.player_hands[0], game.dealer_hand
    assert (len(hand), [card.code for card in dealer]) == (2, ["TH"])
    assert action_values(game.rules, hand, dealer) == action_values(game.rules, "88", "T")


def test_a_charts_ten_may_be_written_as_10():
    assert strategy_chart(Rules()).cell("hard 16", "10").action == "Rh"


def test_a_shoe_of_tens_alone_favours_nobody():
    assert house_edge(Rules(decks=1), removed="A23456789" * 4) == 0


@pytest.mark.parametrize(
    ("call", "reason"),
    [
        (lambda: Card.parse(10), "The text to read must be of type str, not int"),
        (lambda: ACE.is_higher("KS"), "The other card must be of type Card, not str"),
        (lambda: ACE.is_lower(None), "The other card must be of type Card"),
        (lambda: ACE.is_equal(Rank.ACE), "The other card must be of type Card, not Rank"),
        (lambda: Hand().add("AS"), "The card must be of type Card, not str"),
        (lambda: Hand().fill([ACE]), "The deck must be of type Deck, not list"),
        (lambda: Table(["North"], [ACE]), "The deck must be of type Deck, not list"),
        (lambda: Deck().shuffle(42), "as random.Random(seed) does"),
        (lambda: GradeBook([90, 40]), "The grades must be of type Mapping, not list"),
        (lambda: DeckSource("seed"), "The root must be of type bytes, not str"),
        (lambda: deck_order("ab" * 32), "The seed must be of type bytes, not str"),
        (lambda: deck_order(b"seed", 7), "The phrase must be of type str, not int"),
        (lambda: commitment("ab" * 32), "The seed must be of type bytes, not str"),
        (lambda: HiLo.start(Deck()), "The source must be of type DeckSource, not Deck"),
        (lambda: Blackjack.start(shoe=Deck()), "must be of type Shoe or DeckSource, not Deck"),
        (lambda: Blackjack.start(rules={"decks": 2}), "The rules must be of type Rules, not dict"),
        (lambda: Blackjack.start().apply("change_rules", rules={}), "must be of type Rules"),
        (lambda: action_values(None, "88", "T"), "The rules must be of type Rules"),
        (lambda: house_edge(6), "The rules must be of type Rules, not int"),
        (lambda: strategy_chart(Rules), "The rules must be of type Rules, not type"),
    ],
)
def test_an_argument_of_the_wrong_type_is_named_at_the_call(call, reason):
    with pytest.raises(TypeError, match=re.escape(reason)):
        call()


@pytest.mark.parametrize(
    ("call", "reason"),
    [
        (lambda: Hand().fill(Deck(), -1), "cannot hold -1 cards"),
        (lambda: HiLo.start(carry="maybe"), "true or false"),
        (lambda: strategy_chart(Rules()).cell_for([11, 5], 10), "1 to 10 points"),
        (lambda: strategy_chart(Rules()).cell_for([0, 5], 10), "1 to 10 points"),
        (lambda: CountingSystem.HI_LO.running_count([5, 10]), "ten numbers"),
        (lambda: CountingSystem.HI_LO.running_count([ACE] * 10), "ten numbers"),
        (lambda: CountingSystem.HI_LO.true_count(3, -1), "-1 cards unseen"),
    ],
)
def test_a_value_that_would_give_a_wrong_answer_is_refused(call, reason):
    with pytest.raises(BadInput, match=reason):
        call()
