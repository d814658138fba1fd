import itertools

import pytest
from hypothesis import given
from hypothesis import strategies as st

from webapp.rules import HAND_SIZE, BadInput, Card, Deck, EmptyDeck, Hand, Order, Shoe
from webapp.rules.cards.card import NEW_DECK, parse_cards

ARRIVING = parse_cards("9H 4C AH 2H KS 3C 9D")
hands = st.lists(st.sampled_from(NEW_DECK), max_size=20, unique=True)


@pytest.mark.parametrize(
    ("order", "shown"),
    [
        ("dealt", "2♥ 9♥ A♥ 3♣ 4♣ K♠ 9♦"),
        ("bridge", "K♠ A♥ 9♥ 2♥ 9♦ 4♣ 3♣"),
        ("alternating", "K♠ A♥ 9♥ 2♥ 4♣ 3♣ 9♦"),
        ("rank", "2♥ 3♣ 4♣ 9♦ 9♥ K♠ A♥"),
    ],
)
def test_each_order_arranges_the_same_cards(order, shown):
    assert str(Hand(ARRIVING, order)) == shown


def test_each_card_is_told_where_it_went():
    hand = Hand()
    assert [hand.add(card) for card in ARRIVING] == [0, 1, 1, 0, 4, 3, 6]
    assert hand[0] == Card.parse("2H")


@given(hands, st.sampled_from(Order))
def test_a_new_card_never_moves_the_others(cards, order):
    hand = Hand(order=order)
    for card in cards:
        before, place = list(hand), hand.add(card)
        assert list(hand) == [*before[:place], card, *before[place:]]


@given(hands)
def test_suits_stand_as_they_arrived_each_from_low_to_high(cards):
    suits = [card.suit for card in cards]
    assert list(Hand(cards)) == sorted(cards, key=lambda c: (suits.index(c.suit), c.rank.order))


def test_colours_alternate_whenever_both_are_held():
    for suits in (*itertools.permutations("CDHS", 3), *itertools.permutations("CDHS")):
        colours = [
            card.suit.is_red for card in Hand(parse_cards([f"5{s}" for s in suits]), "alternating")
        ]
        assert all(left != right for left, right in itertools.pairwise(colours)), suits


def test_a_hand_fills_itself_to_thirteen():
    deck, hand = Deck(), Hand(parse_cards("AS"))
    hand.fill(deck)
    assert (len(hand), len(deck), HAND_SIZE) == (13, 40, 13)


def test_too_short_a_deck_is_left_whole():
    shoe, hand = Shoe.stacked("AS KS"), Hand()
    with pytest.raises(EmptyDeck, match="needs 3 more cards, and only 2"):
        hand.fill(shoe, 3)
    assert (len(shoe), len(hand)) == (2, 0)


def test_an_unknown_order_is_refused():
    with pytest.raises(BadInput, match="dealt, bridge, alternating or rank"):
        Hand(order="tidy")
