from collections import Counter
from fractions import Fraction

import pytest

from tests.reference import rows
from webapp.rules import BadInput
from webapp.rules.bridge import Conditions, high_card_points
from webapp.rules.bridge.dealing.conditions import catalogue
from webapp.rules.bridge.dealing.counting import all_lengths
from webapp.rules.bridge.hands import CARDS
from webapp.rules.cards.card import parse_cards

PATTERNS = {row["pattern"]: int(row["hands"]) for row in rows("shapes.csv")}


def test_honours_count_four_three_two_and_one():
    assert high_card_points(parse_cards("AS KH QD JC TC 2S")) == 10


def test_every_total_of_points_has_the_reference_count():
    for row in rows("hcp.csv"):
        points = int(row["points"])
        assert Conditions(min_hcp=points, max_hcp=points).count() == int(row["hands"])


def test_every_pattern_has_the_reference_count():
    counts = Counter()
    for lengths in all_lengths():
        exact = dict(zip(("spades", "hearts", "diamonds", "clubs"), lengths, strict=True))
        counts["-".join(map(str, sorted(lengths, reverse=True)))] += Conditions(**exact).count()
    assert counts == PATTERNS


def test_the_families_of_shapes_add_up_from_their_patterns():
    balanced = PATTERNS["4-3-3-3"] + PATTERNS["4-4-3-2"] + PATTERNS["5-3-3-2"]
    semi = balanced + PATTERNS["5-4-2-2"] + PATTERNS["6-3-2-2"]
    assert Conditions(shape="balanced").count() == balanced
    assert Conditions(shape="Semi balanced").count() == semi
    assert Conditions(shape="unbalanced").count() == 635_013_559_600 - balanced


def test_a_strong_notrump_has_its_exact_chance():
    notrump = Conditions(min_hcp=15, max_hcp=17, shape="balanced")
    assert notrump.count() == 30_897_212_184
    assert notrump.chance() == Fraction(30_897_212_184, 635_013_559_600)


@pytest.mark.parametrize(
    "conditions", [Conditions(min_hcp=36), Conditions(spades="11+", min_hcp=9, max_hcp=11, clubs=0)]
)
def test_each_number_gives_a_different_hand_that_meets_the_conditions(conditions):
    numbered = catalogue(conditions)
    hands = {numbered.hand(number) for number in range(numbered.size)}
    assert len(hands) == conditions.count() > 0
    assert all(conditions.allows(CARDS[card] for card in hand) for hand in sorted(hands)[::7])


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        (" 5 ", (5, 5)),
        ("5+", (5, 13)),
        ("5 or more", (5, 13)),
        ("2 – 4", (2, 4)),
        ("2 TO 4", (2, 4)),
        ("-3", (0, 3)),
        ("3 or fewer", (0, 3)),
        ("—", (0, 0)),
        ([0, 13], (0, 13)),
    ],
)
def test_a_length_is_read_as_typed(typed, meant):
    assert Conditions(hearts=typed).hearts == meant


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("min_hcp", -1),
        ("max_hcp", 41),
        ("min_hcp", "lots"),
        ("shape", "round"),
        ("spades", 14),
        ("hearts", "4-2"),
        ("clubs", (1, 2, 3)),
    ],
)
def test_a_bad_condition_names_its_field(field, value):
    with pytest.raises(BadInput) as refused:
        Conditions(**{field: value})
    assert refused.value.field == field


def test_conditions_read_as_words():
    assert str(Conditions()) == "any hand"
    assert str(Conditions(min_hcp=22, shape="unbalanced", spades=1, hearts="2-4", clubs=0)) == (
        "22 or more points, an unbalanced shape, 1 spade, 2 to 4 hearts and no clubs"
    )
