import random
from collections import Counter

import pytest

from webapp.rules import BadInput, Deck, EmptyDeck, Shoe, swap_shuffle


def test_a_new_deck_runs_from_the_two_of_clubs_to_the_ace_of_spades():
    ranks = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"]
    assert str(Deck()).split() == [rank + suit for suit in "♣♦♥♠" for rank in ranks]


def test_dealing_takes_the_top_card_until_the_deck_is_empty():
    deck = Deck()
    assert not deck.is_empty()
    assert [deck.deal() for _ in range(52)] == list(Deck())
    assert deck.is_empty()
    for deal in (deck.deal, deck.deal_random):
        with pytest.raises(EmptyDeck, match="The deck is empty"):
            deal()


def test_a_random_card_comes_from_anywhere_and_is_removed():
    deck, rng = Deck(), random.Random(1)
    dealt = [deck.deal_random(rng) for _ in range(52)]
    assert dealt != list(Deck())
    assert Counter(dealt) == Counter(Deck())


@pytest.mark.parametrize("options", [{}, {"method": swap_shuffle}])
def test_a_shuffle_gathers_all_the_cards(options):
    deck = Deck()
    deck.deal()
    deck.shuffle(**options)
    assert Counter(deck) == Counter(Deck())
    assert list(deck) != list(Deck())


def test_shuffling_leaves_the_global_random_state_alone():
    before = random.getstate()
    Deck().shuffle()
    assert random.getstate() == before


def test_a_shoe_holds_one_to_eight_decks():
    assert list(Shoe(2)) == 2 * list(Deck())
    assert len(Shoe(8)) == 416
    for decks in (0, 9):
        with pytest.raises(BadInput, match="from 1 to 8"):
            Shoe(decks)


def test_a_stacked_shoe_deals_just_the_given_cards():
    shoe = Shoe.stacked("AS AS 9D")
    assert [shoe.deal().code for _ in range(3)] == ["AS", "AS", "9D"]
    with pytest.raises(EmptyDeck, match="The shoe is empty"):
        shoe.deal()
