import pytest

from webapp.rules import BadInput, Card, Rank, Suit
from webapp.rules.cards.card import NEW_DECK, pack, parse_cards, unpack

TEN_OF_HEARTS = Card(Rank.TEN, Suit.HEARTS)


def test_a_card_prints_short_and_has_a_name():
    assert str(TEN_OF_HEARTS) == "10♥"
    assert repr(TEN_OF_HEARTS) == "Card.parse('TH')"
    assert Card(Rank.QUEEN, Suit.SPADES).name == "Queen of spades"
    assert Card(Rank.THREE, Suit.DIAMONDS).name == "3 of diamonds"


def test_an_ace_is_number_one_and_highest_in_order():
    assert (Rank.ACE.number, Rank.KING.number) == (1, 13)
    assert [rank.order for rank in Rank] == list(range(2, 15))


@pytest.mark.parametrize(
    ("left", "right", "answers"),
    [
        ("AC", "KS", (True, False, False)),
        ("2S", "3C", (False, True, False)),
        ("7H", "7S", (False, False, True)),
    ],
)
def test_comparisons_ignore_suits(left, right, answers):
    left, right = Card.parse(left), Card.parse(right)
    assert (left.is_higher(right), left.is_lower(right), left.is_equal(right)) == answers


@pytest.mark.parametrize(
    "text",
    [
        "TH",
        "10h",
        "♥10",
        "10♡",
        "10♥\ufe0f",
        "❤\ufe0f10",
        "ten of Hearts",
        " 10 of  hearts ",
        "１０Ｈ",
        "h10",
        "10-H",
        "the ten of hearts",
    ],
)
def test_a_card_is_read_as_people_type_it(text):
    assert Card.parse(text) == TEN_OF_HEARTS


def test_every_card_is_read_back_from_each_way_it_is_written():
    for card in NEW_DECK:
        assert {Card.parse(text) for text in (str(card), card.code, card.name)} == {card}


@pytest.mark.parametrize("text", ["1H", "11♥", "10", "hearts", "TX", "AS KH", ""])
def test_what_is_not_a_card_is_named(text):
    with pytest.raises(BadInput, match=f"“{text}” is not a card"):
        Card.parse(text)


def test_ranks_and_suits_are_read_alone_too():
    assert [Rank.parse(text) for text in ("sixes", "10s", "Kings", "q")] == ["6", "T", "K", "Q"]
    assert [Suit.parse(text) for text in ("♤", "Diamond", "c")] == ["S", "D", "C"]
    with pytest.raises(BadInput, match="“14” is not a rank"):
        Rank.parse("14")
    with pytest.raises(BadInput, match="“stars” is not a suit"):
        Suit.parse("stars")


def test_a_card_is_not_made_from_text():
    with pytest.raises(TypeError, match="parse"):
        Card("10", "hearts")


def test_several_cards_are_read_from_one_text_or_from_a_list():
    wanted = parse_cards([Card(Rank.ACE, Suit.SPADES), "KH", "9D"])
    assert [card.code for card in wanted] == ["AS", "KH", "9D"]
    assert parse_cards("as, K♥;\nnine of diamonds") == wanted
    with pytest.raises(BadInput, match="“ZZ”"):
        parse_cards("AS ZZ KH")


def test_every_card_packs_to_one_byte():
    assert len(pack(NEW_DECK).encode()) == 52
    assert unpack(pack(NEW_DECK)) == NEW_DECK
