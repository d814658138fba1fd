import pytest

from webapp.rules import BadInput
from webapp.rules.blackjack import DoubleOn, Payout, Rules
from webapp.rules.blackjack.table_rules import PRESETS, TABLE_RULES, pack_rules, unpack_rules


def test_rules_may_be_given_as_text():
    typed = Rules(
        decks=" 2",
        dealer_hits_soft_17="Yes",
        double_on="9–11",
        blackjack_pays="6:5",
        penetration="60 %",
        max_bet="1,000",
    )
    assert typed == Rules(
        2, True, Payout.SIX_TO_FIVE, DoubleOn.NINE_TO_ELEVEN, penetration=0.6, max_bet=1000
    )


@pytest.mark.parametrize(
    "rules", [*PRESETS.values(), Rules(penetration=0, min_bet="2.5", max_hands=1)]
)
def test_rules_come_back_from_text_and_from_a_save(rules):
    assert Rules(**rules.as_text()) == unpack_rules(*pack_rules(rules)) == rules


@pytest.mark.parametrize(
    ("changes", "field", "cause"),
    [
        ({"decks": 9}, "decks", "1 to 8"),
        ({"max_hands": 5}, "max_hands", "1 to 4"),
        ({"blackjack_pays": "2:1"}, "blackjack_pays", "3:2, 6:5 or 1:1"),
        ({"resplit_aces": "often"}, "resplit_aces", "true or false"),
        ({"penetration": 0.91}, "penetration", "0 to 0.9"),
        ({"penetration": "deep"}, "penetration", "not “deep”"),
        ({"dealer_peeks": False}, "late_surrender", "needs a dealer who peeks"),
        ({"min_bet": 501}, "min_bet", "above the maximum"),
        ({"max_bet": "7.25"}, "max_bet", "steps of 0.50"),
        ({"jokers": 2}, None, "“jokers” is not a rule"),
    ],
)
def test_a_bad_rule_is_named(changes, field, cause):
    with pytest.raises(BadInput, match=cause) as refusal:
        Rules().changed(changes)
    assert refusal.value.field == field


def test_the_summary_leaves_out_rules_that_cannot_apply():
    assert Rules(decks=1, max_hands=1, double_on="10-11").summary == (
        "1 deck",
        "blackjack pays 3:2",
        "dealer stands on soft 17",
        "double hard 10-11",
        "no splitting",
        "late surrender",
        "dealer peeks",
    )


def test_the_rules_that_are_true_or_false_are_flags():
    flags = [name for name, rule in TABLE_RULES.items() if rule.is_flag]
    assert flags == [name for name in TABLE_RULES if isinstance(getattr(Rules(), name), bool)]
