import pytest
from hypothesis import given
from hypothesis import strategies as st

from webapp.rules import BadInput, Card
from webapp.rules.cards.card import parse_cards
from webapp.rules.cards.grammar import scan_cards

MEANINGS = {
    "555": ["three 5s", "Three 5's", "three fives", "3 fives", "3 5’s", "5s 5h 5d", "5 5 5"],
    "88": ["two 8s", "a pair of 8s", "pair of eights", "an 8 and an 8", "2 eights", "8s 8s"],
    "5555444": ["four 5s and three 4s", "four 5s, three 4s", "4 fives 3 fours"],
    "235": ["a 2, a 3 and a 5", "A 2, a 3, and a 5", "a two, a three, a five", "2, 3 and a 5"],
    "T6": ["a 10 and a 6", "A 10 and a 6", "ten and a six", "one ten and one 6", "ten 6"],
    "A24": ["ace, a two and a four", "an ace, a 2, a 4", "a 2 4", "A 2, 4", "a,2 and a 4"],
    "A7": ["a 7", "a,7", "A 7", "a and 7", "a 7,", "a 7h", "1 ace and a 7", "an ace and a 7"],
    "A7A5": ["a 7 a 5", "A 7, A 5", "a7, a5"],
    "A7K5": ["a 7, k 5"],
    "AA7": ["a a 7", "two aces and a 7", "two As, 7"],
    "28": ["2, 8s", "two 8h", "two 8", "2 8♠", "28s"],
    "T" * 16: ["sixteen tens", "16 10s", "16 tens"],
    "66": ["two sixes"],
}


@pytest.mark.parametrize(
    ("typed", "ranks"), [(typed, ranks) for ranks, texts in MEANINGS.items() for typed in texts]
)
def test_a_list_is_read_as_it_is_meant(typed, ranks):
    assert "".join(card.rank for card in scan_cards(typed)) == ranks


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("3 5s", "several cards, or spades"),
        ("10 6s", "several cards, or spades"),
        ("two 8s 5h", "seems to name a suit"),
        ("three 5s and 4s", "seems to name a suit"),
        ("a 7 and 5", "could be an ace or not"),
        ("a 2, a 3", "could be an ace or not"),
        ("A 7 and A 5", "could be an ace or not"),
        ("a king", "could be an ace or not"),
        ("a two a four", "could be an ace or not"),
        ("a 7 of hearts", "could be an ace or not"),
        ("kings", "“KINGS” cannot be read"),
        ("5's 4", "“5'S” cannot be read"),
        ("twenty-four 5s", "cannot be read"),
        ("3x5", "“3X5” cannot be read"),
        ("129 tens", "more than any shoe holds"),
    ],
)
def test_a_list_with_two_readings_or_none_is_refused_with_the_cause(typed, cause):
    with pytest.raises(BadInput, match=cause):
        scan_cards(typed)


def test_the_number_of_cards_expected_settles_a_doubt():
    assert [len(scan_cards("a king", sizes=(size,))) for size in (1, 2)] == [1, 2]


@given(st.lists(st.tuples(st.integers(1, 4), st.sampled_from("23456789JQKA")), min_size=2))
def test_any_spoken_list_of_groups_is_read_exactly(groups):
    words = {2: "two", 3: "three", 4: "four"}
    *most, last = [
        f"{words[count]} {rank}s" if count > 1 else f"{'an' if rank in '8A' else 'a'} {rank}"
        for count, rank in groups
    ]
    cards = scan_cards(f"{', '.join(most)} and {last}")
    assert "".join(card.rank for card in cards) == "".join(rank * count for count, rank in groups)


def test_cards_with_suits_follow_the_same_grammar():
    assert parse_cards("a 7 of hearts and the ace of spades") == parse_cards("7HAS")
    for typed in ("two 8s", "AS K"):
        with pytest.raises(BadInput, match="is not a card"):
            parse_cards(typed)
    with pytest.raises(BadInput, match="is not a card"):
        Card.parse("kings")
